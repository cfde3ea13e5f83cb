"""The manual's own example, on a real nginx."""

import http.client
import re
import shutil
import socket
import subprocess
import time

import pytest

from bench.server import KEY, ROOT, Server, path_of
from tests.laptop import NAMES, ROUND

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed.")


def started(folder, location, port):
    paths = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}"
        f"http {{ {paths} access_log access.log; server {{ listen 127.0.0.1:{port};\n{location} }} }}"
    )
    nginx = subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"])
    while not (folder / "nginx.pid").exists():
        assert nginx.poll() is None
        time.sleep(0.02)
    return nginx


@pytest.mark.parametrize(("prefix", "stripped"), [("", False), ("/meneur", False), ("/meneur", True)])
def test_the_example_serves_a_game_and_logs_no_key(tmp_path, prefix, stripped):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = Server(tmp_path / "data", "--public-url", f"http://127.0.0.1:{port}{prefix}")
    [example] = re.findall(r"(?s)```nginx\n(.*?)```", (ROOT / "docs" / "running.md").read_text("utf-8"))
    location = example.replace("/meneur/", f"{prefix}/").replace(":8765", f":{server.port}{'/' * stripped}")
    nginx = started(tmp_path, location, port)

    def get(path, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
        connection.request("GET", path, headers=headers)
        return connection.getresponse()

    try:
        game, pairing = server.create("dico", NAMES), get(f"{prefix}/?key={KEY}")
        assert pairing.headers["Location"] == f"{prefix}/"
        page = get(path_of(game, "referee"), Cookie=pairing.headers["Set-Cookie"].split(";")[0])
        assets = re.findall(r'"(/[^"]*static/[^"]+)"', page.read().decode())
        assert {get(asset).status for asset in assets} == {200}
        events = (line for line in get(path_of(game, "events")) if line.startswith(b"id:"))
        assert next(events) == b"id: 1\n"
        server.act(game, ROUND)
        assert next(events) == b"id: 2\n"

        # It is when Meneur is down that nginx has errors to write.
        server.stop()
        assert {get(path).status for path in (f"{prefix}/?key={KEY}", path_of(game, "watch"))} == {502}
    finally:
        server.stop()
        nginx.terminate()
        nginx.wait()
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert KEY not in logs and game["urls"]["watch"].split("/")[-1] not in logs
