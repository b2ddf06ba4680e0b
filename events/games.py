"""The registry of games."""

from typing import Any

from events.blackrock_city import BLACKROCK_CITY
from events.game import Game
from events.mare_balticum import MARE_BALTICUM

EDITIONS: tuple[Game[Any], ...] = (MARE_BALTICUM, BLACKROCK_CITY)
"""Every rules version of every game, oldest first: stored tables keep the version they began with."""

GAMES = {game.id: game for game in EDITIONS}
"""The version of each game that new tables use."""


def edition(game_id: str, rules_version: int) -> Game[Any]:
    for game in EDITIONS:
        if (game.id, game.rules_version) == (game_id, rules_version):
            return game
    raise LookupError(f"this version of Timeglas has no rules version {rules_version} of {game_id!r}")
