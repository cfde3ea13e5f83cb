"""What the worker imports before it copies Python's memory for later starts.

Nothing here may load a compiled extension, such as msgspec, or read the clock.
"""

from importlib import import_module

for name in (
    "flask",
    "flask_babel",
    "flask_htmx",
    "jinja2.ext",
    "qrcode",
    "csv",
    "queue",
    "sqlite3",
    "zipfile",
):
    import_module(name)
