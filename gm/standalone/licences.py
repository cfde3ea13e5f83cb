"""The page of licence notices, which the build gathers."""

import json
from pathlib import Path

from flask import Blueprint, current_app, render_template

# Beside the code: a list of titles with their texts.
FILE_NAME = "licences.json"

pages = Blueprint("licences", __name__)


@pages.get("/licences")
def page() -> str:
    notices = json.loads(Path(current_app.root_path, FILE_NAME).read_bytes())
    return render_template("standalone/licences.html", notices=notices)
