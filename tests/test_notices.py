"""The licence notices that the standalone build gathers."""

import pytest

from bench.server import ROOT
from scripts.standalone_build import PYODIDE
from scripts.standalone_notices import notices


def install(packages, name, files):
    files = {**files, f"{name}.dist-info/RECORD": "".join(f"{path},,\n" for path in files)}
    for path, text in files.items():
        (packages / path).parent.mkdir(parents=True, exist_ok=True)
        (packages / path).write_text(text)


def test_a_wheel_gives_its_licence_and_those_among_its_files(tmp_path):
    install(tmp_path, "a-1.0", {"a-1.0.dist-info/licenses/COPYING": "Ours", "a/data/LICENSE.x": "Theirs"})
    install(tmp_path, "b-2.0", {"b-2.0.dist-info/LICENSE": "Other", "b/code.py": ""})
    found = dict(notices(ROOT, tmp_path))
    assert (found["a 1.0"], found["b 2.0"]) == ("Ours\n\nTheirs", "Other")


def test_a_wheel_with_no_licence_stops_the_build(tmp_path):
    install(tmp_path, "bare-1.0", {"bare/code.py": ""})
    with pytest.raises(ValueError, match=r"bare 1\.0 carries no licence"):
        notices(ROOT, tmp_path)


def test_the_notices_are_those_of_the_pinned_pyodide_and_of_every_vendored_file(tmp_path):
    files = [file for folder in ("vendor", "fonts") for file in (ROOT / "static" / folder).iterdir()]
    vendored = {f"{file.parent.name}/{file.name.split('.')[0]}" for file in files}
    assert {f"Pyodide {PYODIDE}", "pictures", *vendored} <= dict(notices(ROOT, tmp_path)).keys()
