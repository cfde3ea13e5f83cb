"""The real server, in its own process, having a bad day."""

import http.client
import json
import shutil
import socket
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from bench.server import KEY, ROOT, Server, path_of, record
from gm import limits
from tests.laptop import NAMES, hands

ENDLESS = {"options": {"target": 100_000}}


def refusal_to_start(*options):
    command = [sys.executable, "app.py", "--no-browser", "--host", "127.0.0.1", *map(str, options)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout) == (1, "")
    [sentence] = done.stderr.splitlines()
    return sentence


def test_sigkill_in_mid_write_loses_nothing_acknowledged_and_a_retry_counts_once(server):
    game = server.create("kids", NAMES, **ENDLESS)["id"]
    acknowledged = 0

    def send(number):
        body = {"key": f"k{number}", "version": number, "action": hands(p1=1)}
        return server.api("POST", f"/{game}/actions", body)

    for delay in (0.05, 0.083, 0.117, 0.151, 0.2):
        killer = threading.Timer(delay, server.kill)
        killer.start()
        with suppress(OSError, http.client.HTTPException):
            while True:
                send(acknowledged + 1)
                acknowledged += 1
        killer.join()
        server.start()
        assert len(server.api("GET", f"/{game}")["record"]["actions"]) in (acknowledged, acknowledged + 1)
        acknowledged += 1
        assert send(acknowledged)["report"]["players"]["p1"]["score"] == acknowledged


def test_ctrl_c_stops_the_server_whatever_line_it_interrupts(tmp_path):
    command = [sys.executable, "-m", "tests.server.impatient", str(tmp_path)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stdout, done.stderr) == (0, "stopped\n", "")


def test_of_two_tablets_confirming_together_one_wins_and_the_other_is_told(server):
    game = server.create("kids", NAMES, **ENDLESS)["id"]

    def send(version, player):
        body = {"key": f"{player}{version}", "version": version, "action": hands(**{player: 1})}
        return server.fetch("POST", f"/api/games/{game}/actions", body)[0]

    with ThreadPoolExecutor(2) as pool:
        for version in range(1, 21):
            assert sorted(pool.map(send, [version] * 2, ["p1", "p2"])) == [200, 409]
    assert len(server.api("GET", f"/{game}")["record"]["actions"]) == 20


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can change another process's limits")
@pytest.mark.parametrize("room", [0, 50_000], ids=["read-only", "full"])
def test_a_disk_that_takes_no_more_gives_a_clear_error_and_no_false_success(server, room):
    game = server.create("kids", NAMES, **ENDLESS)
    process, unlimited = psutil.Process(server.process.pid), psutil.RLIM_INFINITY
    # The room must run out before a checkpoint, after which SQLite writes over its old log.
    size = (server.data / "meneur.db-wal").stat().st_size
    process.rlimit(psutil.RLIMIT_FSIZE, (room and size + room, unlimited))
    for version in range(1, 200):
        body = {"key": f"k{version}", "version": version, "action": hands(p1=1)}
        status, answer = server.fetch("POST", f"/api/games/{game['id']}/actions", body)
        if status != 200:
            break
    assert status == 507 and "Nothing was saved" in json.loads(answer)["error"]["message"]
    assert (version > 1) == bool(room)
    assert server.api("GET", f"/{game['id']}")["version"] == version
    assert server.fetch("GET", path_of(game, "watch"))[0] == 200

    process.rlimit(psutil.RLIMIT_FSIZE, (unlimited, unlimited))
    server.api("POST", f"/{game['id']}/actions", body)
    server.kill()
    server.start()
    assert server.api("GET", f"/{game['id']}")["report"]["players"]["p1"]["score"] == version


def test_one_damaged_game_leaves_the_home_page_and_the_others_up(server):
    broken, sound = (server.create("kids", NAMES, actions=[hands(p1=1)]) for _ in range(2))
    server.stop()
    with closing(sqlite3.connect(server.data / "meneur.db")) as sql, sql:
        sql.execute("UPDATE log SET actions = 'garbage' WHERE game = ?", (broken["id"],))
    server.start()
    assert server.fetch("GET", "/")[0] == 200 and server.act(sound, hands(p2=1))["version"] == 3
    assert b"This game is damaged" in server.fetch("GET", path_of(broken, "referee"))[1]


def test_a_taken_port_gets_one_sentence(server, tmp_path):
    assert "already in use" in refusal_to_start("--port", server.port, "--data", tmp_path / "other")


def test_a_second_server_on_the_same_data_gets_one_sentence(server):
    assert "already using" in refusal_to_start("--port", 0, "--data", server.data)


def test_a_newer_database_gets_one_sentence_and_is_left_as_it_is(server):
    server.stop()
    path = server.data / "meneur.db"
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    assert "newer Meneur" in refusal_to_start("--port", 0, "--data", server.data)
    assert path.read_bytes() == before


def test_a_folder_that_cannot_be_made_gets_one_sentence(tmp_path):
    (tmp_path / "file").touch()
    assert "cannot be written" in refusal_to_start("--port", 0, "--data", tmp_path / "file" / "below")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file sizes to set")
def test_on_a_full_disk_the_server_starts_and_hands_over_a_backup(server, laptop):
    game = server.create("kids", NAMES, actions=[hands(p1=1)])
    server.stop()
    limited = "from resource import *; setrlimit(RLIMIT_FSIZE, (0, -1)); from gm.cli import main; main()"
    with closing(Server(server.data, command=[sys.executable, "-c", limited])) as full:
        assert full.fetch("GET", "/")[0] == 200
        assert full.fetch("POST", "/api/games", record("kids", NAMES))[0] == 507
        laptop.upload("/data/restore", "backup", full.fetch("GET", "/data/backup.zip")[1])
    assert laptop.game(game["id"]).scores == [1, 0, 0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows does not delete open files")
def test_a_data_folder_deleted_in_mid_game_is_written_again(server):
    game = server.act(server.create("kids", NAMES), hands(p1=1))
    shutil.rmtree(server.data)
    server.act(game, hands(p1=2))
    assert "already using" in refusal_to_start("--port", 0, "--data", server.data)
    server.kill()
    server.start()
    assert server.api("GET", f"/{game['id']}")["report"]["players"]["p1"]["score"] == 3


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_gets_a_readable_413(server, chunked):
    body = b" " * (3 * limits.RECORD_BYTES)
    with closing(server.connect()) as connection:
        connection.request(
            "POST", "/api/games", iter([body]) if chunked else body, {"Authorization": f"Bearer {KEY}"}
        )
        response = connection.getresponse()
        assert (response.status, json.load(response)["error"]["code"]) == (413, "too_large")


def test_an_announced_huge_body_is_refused_without_waiting_for_it(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=8) as sender:
        sender.sendall(b"POST /data/restore HTTP/1.1\r\nHost: x\r\nContent-Length: 100000000\r\n\r\n")
        assert b" 413 " in sender.recv(100)


def test_the_terminal_shows_the_link_and_its_code_and_then_no_key(server, capfd):
    assert f"http://127.0.0.1:{server.port}/?key={KEY}" in server.printed and "█" in server.printed
    server.stop()
    server.start()
    server.fetch("GET", f"/?key={KEY}")
    server.fetch("GET", f"/nowhere?key={KEY}")
    server.process.terminate()
    assert (server.process.stdout.read(), capfd.readouterr().err) == ("", "")
