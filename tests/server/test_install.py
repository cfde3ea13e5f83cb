"""The ways to install Meneur. They need the package index, as any installation does."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import venv
from contextlib import closing

import pytest

from bench.server import ROOT, Server, path_of
from tests.doc_examples import commands
from tests.laptop import NAMES, ROUND


@pytest.mark.skipif(sys.platform == "win32", reason="The examples are for a POSIX shell.")
@pytest.mark.parametrize("example", commands("scripts/start") + commands("uv run "))
def test_the_manuals_ways_to_start_serve_a_game_from_a_fresh_download(example, tmp_path, monkeypatch):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "*.mo", "dist", "docs", "node_modules", "tests")
    download = shutil.copytree(ROOT, tmp_path / "meneur", ignore=left_out)
    # For uv, which is among the tests' requirements.
    monkeypatch.setenv("PATH", os.environ["PATH"] + os.pathsep + sysconfig.get_path("scripts"))
    with closing(Server(tmp_path / "data", command=shlex.split(example), cwd=download)) as server:
        game = server.act(server.create("dico", NAMES), ROUND)
        assert "Léa" in server.page(path_of(game, "referee"), "fr")


@pytest.mark.parametrize("system", ["pc-windows-msvc", "apple-darwin", "manylinux_2_28"])
@pytest.mark.parametrize("processor", ["x86_64", "aarch64"])
def test_the_newest_python_that_uv_may_fetch_has_every_wheel(processor, system):
    [example] = commands("uv run ")
    newest = int(re.search(r"<3\.(\d+)", example)[1]) - 1
    target = [f"--python-version=3.{newest}", f"--python-platform={processor}-{system}"]
    resolve = [sys.executable, "-m", "uv", "pip", "compile", "--only-binary=:all:", *target]
    done = subprocess.run([*resolve, ROOT / "requirements.txt"], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr


def test_the_wheel_serves_a_game_in_both_languages_away_from_the_checkout(tmp_path):
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    [wheel] = tmp_path.glob("meneur-*.whl")
    venv.create(tmp_path / "env")
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run([*pip, "--python", tmp_path / "env", "install", wheel], check=True)

    server = Server(tmp_path / "data", command=[str(scripts / "meneur")], cwd=tmp_path)
    try:
        game = server.act(server.create("dico", NAMES), ROUND)
        pages = {
            tongue: server.fetch("GET", path_of(game, "referee"), Accept_Language=tongue)[1]
            for tongue in ("fr", "en")
        }
        assert b"Pour qui vote" in pages["fr"] and b"vote for?" in pages["en"]
        assets = re.findall(r'"(/static/[^"]+)"', (pages["fr"] + server.fetch("GET", "/decks")[1]).decode())
        assert any("htmx" in asset for asset in assets)
        assert {server.fetch("GET", path)[0] for path in (*assets, "/decks/built-in")} == {200}
    finally:
        server.stop()
