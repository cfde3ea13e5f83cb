"""The files that a host or the worker serves with no Python running, made at build time."""

import json
from base64 import b64encode
from gettext import translation
from hashlib import sha256
from pathlib import Path

from flask import Flask
from markupsafe import Markup

from gm.i18n import catalogues
from gm.i18n.phrases import say, spell

_STATES = {
    "downloading": say("Downloading Meneur, just this once…"),
    "starting": say("Meneur is starting…"),
    "interrupted": say("The download did not finish. Check the connection and the free space."),
    "failed": say("Meneur could not start. Your games have not been touched."),
    "old": say("This browser is too old for Meneur: update it, or use another device."),
    "insecure": say("Meneur needs an address that starts with https."),
}
_OTHERS = {
    "retry": say("Try again"),
    "home": say("Home"),
    "no_script": say("Meneur needs JavaScript."),
    "taken": say("Standings as of %(time)s. Scan the code again for newer ones.", time="{}"),
    "unreadable": say("This link is incomplete. Scan the referee’s code again."),
}
_ICON_SIZES = (192, 512)


def _words(language: str) -> dict[str, object]:
    words = translation("messages", catalogues.FOLDER, [language], fallback=True)
    states = {name: spell(phrase, None, words) for name, phrase in _STATES.items()}
    return {"states": states, **{name: spell(phrase, None, words) for name, phrase in _OTHERS.items()}}


def _policy_hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"


def _render(app: Flask, name: str) -> bytes:
    static = Path(app.root_path, "static")
    style, script = ((static / "standalone" / file).read_text() for file in ("plain.css", f"{name}.js"))
    page = app.jinja_env.get_template(f"standalone/{name}.html").render(
        languages={code: _words(code) for code in (catalogues.DEFAULT, *app.extensions["languages"])},
        policy=f"default-src 'self'; img-src 'self' data:; style-src {_policy_hash(style)}; "
        f"script-src {_policy_hash(script)}; worker-src 'self'",
        icon=Markup((static / "icon.svg").read_text().strip()),
        style=Markup(style),
        script=Markup(script),
    )
    return page.strip().encode()


def plain_files(app: Flask) -> dict[str, bytes]:
    """Returns the start page, the standings page, the manifest and the icons, by file name."""
    manifest = {
        "name": "Meneur",
        "short_name": "Meneur",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#fbf6ea",
        "theme_color": "#fbf6ea",
        "icons": [
            {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
            for size in _ICON_SIZES
            for purpose in ("any", "maskable")
        ],
    }
    icons = sorted(Path(app.root_path, "static", "standalone").glob("icon-*.png"))
    start = _render(app, "start")
    return {
        "index.html": start,
        # What many hosts serve for a game's address, when a forced reload goes round the worker.
        "404.html": start,
        "standings.html": _render(app, "standings"),
        "meneur.webmanifest": json.dumps(manifest).encode(),
        **{icon.name: icon.read_bytes() for icon in icons},
    }
