"""Which referee's screen last changed a form. A screen that has missed a change is refused."""

from msgspec import Struct


class Authorship(Struct, frozen=True):
    screen: str = ""
    revision: int = 0
    # The revision of the last change by any other screen than `screen`.
    earlier: int = 0

    def last_by_others(self, screen: str) -> int:
        """Returns the revision that `screen` must have shown."""
        return self.earlier if screen == self.screen else self.revision

    def then(self, screen: str, revision: int) -> "Authorship":
        return Authorship(screen, revision, self.last_by_others(screen))
