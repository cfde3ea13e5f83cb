"""What a page's view needs of the show."""

from gm.play.game import Game
from gm.play.show import Show, show_of
from gm.service import clock
from gm.web.http import renderings


def show_now(game: Game) -> Show | None:
    """Returns the show under way. A view is rendered without it once it is over."""
    found = renderings.shared(game, "show", lambda: (show_of(game),))[0]
    return found if found and found.under_way(clock.now()) else None
