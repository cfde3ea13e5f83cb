import gzip
import re
import subprocess
import sys

from bench.server import ROOT


def pins(name):
    found = re.findall(r"(?m)^([\w-]+)==(\S+)", (ROOT / name).read_text())
    return {package.lower(): version for package, version in found}


def test_both_editions_run_the_same_versions():
    server, browser = pins("requirements.txt"), pins("requirements-standalone.txt")
    only_on_a_server = {"cheroot", "filelock", "flask-compress", "platformdirs", "psutil", "wakepy"}
    assert {
        name: version for name, version in server.items() if browser.get(name) != version
    }.keys() == only_on_a_server


def test_the_download_is_at_most_10_mb_compressed(site):
    files = (file.read_bytes() for file in site.rglob("*") if file.is_file())
    assert sum(len(gzip.compress(content, 6)) for content in files) <= 10_000_000


def test_a_folder_that_holds_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    command = [sys.executable, ROOT / "scripts" / "standalone_build.py", tmp_path]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 1 and "holds other files" in result.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("index.html", "mine")]
