"""The part of the standalone build that runs under Pyodide. Its folders are mounted under /mnt."""

import base64
import gzip
import hashlib
import io
import json
import marshal
import runpy
import shutil
import sys
import zipfile
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib.util import MAGIC_NUMBER
from pathlib import Path

SOURCE, PYODIDE, PACKAGES, RUNTIME, OUT = (
    Path("/mnt", name) for name in ("source", "pyodide", "packages", "runtime", "out")
)
# Where the worker puts the code. Compiled templates are known by their path.
CODE = Path("/meneur")

UNUSED_LIBRARY = """
    _pyrepl/* _pydatetime.py _pyio.py bdb.py cProfile.py cmd.py ctypes/macholib/* dbm/* doctest.py
    ftplib.py imaplib.py mailbox.py multiprocessing/* optparse.py pdb.py pickletools.py plistlib.py
    poplib.py profile.py pstats.py pydoc.py smtplib.py tarfile.py trace.py unittest/* xmlrpc/*
    compileall.py configparser.py fileinput.py modulefinder.py symtable.py tomllib/* wave.py
    xml/dom/* xml/sax/*
"""
UNUSED_PACKAGES = """
    bin/* *.dist-info/* *.pyi *.pyd *.c */py.typed babel/locale-data/* babel/messages/* chardet/*.yaml
    pytz/zoneinfo/* qrcode/tests/* werkzeug/debug/*
"""
UNUSED_SOURCE = "*/__pycache__/* *.po static/standalone/worker/* static/standalone/*.png"

Files = Mapping[str, bytes]


def _wanted(name: str, unused: str) -> bool:
    return not any(fnmatch(name, pattern) for pattern in unused.split())


def _read(root: Path, unused: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(root.rglob("*")):
        if _wanted(name := str(path.relative_to(root)), unused) and path.is_file():
            yield name, path.read_bytes()


def _compiled(files: Iterator[tuple[str, bytes]], optimize: int) -> Files:
    """Returns the files with Python's compiled to bytecode, which would otherwise be most of each start."""
    made = {}
    for name, content in files:
        if name.endswith(".py"):
            code = compile(content, name, "exec", dont_inherit=True, optimize=optimize)
            made[f"{name}c"] = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            made[name] = content
    return made


def _bundle(files: Files) -> bytes:
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return b"".join([index.encode(), b"\n", *files.values()])


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:12]


def _pack(content: bytes) -> bytes:
    """Gzips a file, since not every host compresses."""
    return gzip.compress(content, mtime=0)


def runtime() -> None:
    """Writes the bundles that change only with the pins: Python, its library and the packages."""
    library = io.BytesIO()
    with zipfile.ZipFile(PYODIDE / "python_stdlib.zip") as source, zipfile.ZipFile(library, "w") as target:
        modules = ((name, source.read(name)) for name in source.namelist() if _wanted(name, UNUSED_LIBRARY))
        for name, content in _compiled(modules, 2).items():
            target.writestr(zipfile.ZipInfo(name), content)
    (OUT / "library").write_bytes(_pack(library.getvalue()))
    (OUT / "engine").write_bytes(_pack((PYODIDE / "pyodide.asm.wasm").read_bytes()))
    (OUT / "packages").write_bytes(_pack(_bundle(_compiled(_read(PACKAGES, UNUSED_PACKAGES), 2))))


def _application(notices: list[tuple[str, str]]) -> tuple[Files, Files]:
    """Returns Meneur's own code with its templates compiled, and the files that need no Python."""
    for folder in ("gm", "templates", "static"):
        shutil.copytree(SOURCE / folder, CODE / folder, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
    (CODE / "compiled").mkdir()
    sys.path[:0] = [str(CODE), str(PACKAGES)]
    from gm.standalone import licences
    from gm.standalone.device import Device
    from gm.standalone.pages import plain_files

    app = Device("/tmp", "https://localhost/", str(CODE / "compiled")).app
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    # A catalogue's source only has to exist, and to be no newer than its compiled form.
    code = {str(path.relative_to(CODE)): b"" for path in sorted(CODE.rglob("*.po"))}
    code |= _compiled(_read(CODE, UNUSED_SOURCE), 0)
    code[licences.FILE_NAME] = json.dumps(notices).encode()
    for name in ("root", *app.extensions["languages"]):
        locale = f"babel/locale-data/{name}.dat"
        code[locale] = (PACKAGES / locale).read_bytes()
    return code, plain_files(app)


def release() -> None:
    notices = runpy.run_path(str(SOURCE / "scripts" / "standalone_notices.py"))["notices"](SOURCE, PACKAGES)
    code, pages = _application(notices)
    packed = {**dict(_read(RUNTIME)), "meneur": _pack(_bundle(code)), "pages": _pack(_bundle(pages))}
    scripts = dict(_read(SOURCE / "static" / "standalone" / "worker"))
    # Not every host knows `.mjs`, and a module must be served as a script.
    scripts |= {f"{name}.js": (PYODIDE / f"{name}.mjs").read_bytes() for name in ("pyodide", "pyodide.asm")}
    worker = f"parts/worker-{_digest(*scripts.values())}"
    files = {**pages, **{f"{worker}/{name}": script for name, script in scripts.items()}}
    parts = {}
    for name, content in packed.items():
        # Not `.gz`, which some hosts would unpack on the way.
        file = f"parts/{name}-{_digest(content)}.bin"
        files[file] = content
        parts[name] = {
            "file": file,
            "size": len(content),
            "sha256": base64.b64encode(hashlib.sha256(content).digest()).decode(),
            "type": "application/wasm" if name == "engine" else "application/octet-stream",
        }
    lock = {"info": json.loads((PYODIDE / "pyodide-lock.json").read_text())["info"], "packages": {}}
    described = {
        "id": _digest(*files.values()),
        "worker": worker,
        "parts": parts,
        "pages": list(pages),
        "lock": lock,
    }
    files["worker.js"] = (
        f'import {{ serve }} from "./{worker}/main.js";\nserve({json.dumps(described)});\n'.encode()
    )
    files["licences.txt"] = "\n\n".join(f"== {title} ==\n\n{text}" for title, text in notices).encode()
    for name, content in files.items():
        (OUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUT / name).write_bytes(content)
