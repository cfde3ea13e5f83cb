import re
import subprocess
import sys
import venv

from bench.server import ROOT, Server, path_of
from tests.laptop import NAMES, ROUND


def test_the_wheel_serves_a_game_in_both_languages_away_from_the_checkout(tmp_path):
    """It needs the package index, as any installation does."""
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
        assert b"Valider la manche" in pages["fr"] and b"Confirm the round" in pages["en"]
        assets = re.findall(r'"(/static/[^"]+)"', (pages["fr"] + server.fetch("GET", "/decks")[1]).decode())
        assert any("htmx" in asset for asset in assets)
        assert {server.fetch("GET", path)[0] for path in (*assets, "/decks/built-in")} == {200}
    finally:
        server.stop()
