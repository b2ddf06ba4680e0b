"""The round that the rules page works through, played by the engine so that its pictures are true."""

from functools import cache

from events.blackrock_city import BLACKROCK_CITY
from events.table.commands import Move, Start
from events.table.history import History
from viewer.scene import Scene

NAMES = ("Ann", "Bo", "Cy")
BIDS = ({"healthy": 2}, {"healthy": 3, "healthy_crossed": 2})
PICKS = ("healthy-0", "healthy-1", "healthy-2")


@cache
def _history() -> History:
    game = BLACKROCK_CITY
    history = History.begin("example", "0" * 64, game, len(NAMES), game.options.load({}), now=0)
    history = history.after(Start(NAMES, (None,) * len(NAMES)), now=0)
    for seat, bid in enumerate(BIDS):
        move = {"type": "bid", "healthy": 0, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}
        history = history.after(Move(seat, move | bid), now=0)
    return history


def example() -> Scene:
    """The last gang has picked its bid."""
    return Scene.of(_history(), len(BIDS), NAMES, playable=True, picks=PICKS, prefix="example")
