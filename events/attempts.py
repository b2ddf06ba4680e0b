"""Moves that were refused, or only possible, as rivals may see them while the game runs."""

from collections.abc import Mapping
from typing import Any

from events.canonical import Json
from events.game import Game
from events.mare_balticum import attempts as mare_balticum

SECRET_PARTS: dict[str, Mapping[str, tuple[str, ...]]] = {"mare-balticum": mare_balticum.SECRET_PARTS}
"""For the games in which an attempt can tell more than the same move would, once made."""


def public_attempt(game: Game[Any], move: Json) -> Json:
    """The move with null for each secret part."""
    return game.public_move(move) | dict.fromkeys(SECRET_PARTS.get(game.id, {}).get(move["type"], ()))
