"""All that differs between Meneur on a server and Meneur alone in a browser."""

from abc import ABC, abstractmethod

from flask import Flask

from gm.play.game import Game


class Edition(ABC):
    # Whether other devices can reach it.
    networked: bool

    @abstractmethod
    def install(self, app: Flask) -> None:
        """Decides who is the referee, and adds the pages that only this edition has."""

    @abstractmethod
    def base_url(self) -> str:
        """The home page's address without its last slash, for links that leave this page."""

    @abstractmethod
    def watch_link(self, game: Game) -> str:
        """What the players scan."""

    def table_link(self, game: Game) -> str | None:
        """What a table's own referee scans, where there is such a thing."""
        return None

    def candidates(self) -> list[str]:
        """The addresses that the referee may choose among, likeliest first."""
        return []
