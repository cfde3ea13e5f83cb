"""The edition that other devices reach over a network."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from flask import Flask, request
from flask_compress import Compress

from gm.play.game import Game
from gm.service import table_links
from gm.web.http import access, addresses, subpath
from gm.web.http.context import link, meneur
from gm.web.http.edition import Edition
from gm.web.pages import club_evening, invitation, pairing, table, tv


@dataclass
class Site(Edition):
    host: str
    port: int
    public_url: str | None = None

    networked = True

    def install(self, app: Flask) -> None:
        # Over plain http a browser asks for nothing better.
        app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_ALGORITHM_STREAMING="deflate", COMPRESS_LEVEL=4)
        Compress(app)
        subpath.install(app, self.public_url)
        access.install(app)
        for pages in (club_evening, invitation, pairing, table, tv):
            app.register_blueprint(pages.pages)

    def candidates(self) -> list[str]:
        return [] if self.public_url else addresses.candidates(self.host)

    def lan_url(self, chosen: str | None) -> str | None:
        if found := self.candidates():
            return addresses.http_url(chosen if chosen in found else found[0], self.port)
        return self.public_url

    def base_url(self) -> str:
        """Returns the public or chosen address, or else the one that this device used, if others can too."""
        used, chosen = request.root_url.rstrip("/"), meneur().address
        if self.public_url or _is_local(used) or (chosen and chosen in self.candidates()):
            return self.lan_url(chosen) or used
        return used

    def watch_link(self, game: Game) -> str:
        return link("watch.phone", token=game.token)

    def table_link(self, game: Game) -> str:
        return link("table.enter", token=table_links.token_of(meneur(), game.id))

    @property
    def unreachable(self) -> bool:
        return not self.public_url and _is_local(self.base_url())

    @property
    def listens_everywhere(self) -> bool:
        return self.host in addresses.EVERYWHERE


def _is_local(url: str) -> bool:
    return addresses.is_loopback(urlsplit(url).hostname or "localhost")
