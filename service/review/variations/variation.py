"""A variation as it is stored: add fields with defaults, and never change a stored name.

A fork holds all its moves from the game's position on, so that nothing done to one variation breaks another.
"""

from collections.abc import Collection
from functools import cached_property

import msgspec

from events.canonical import Json
from events.errors import Malformed, NotFound, TooMany
from events.refusal import N_
from events.table.variation import Ply, position_ids
from service.model.validation import has_controls, is_blank
from service.review.authored import Authored
from service.review.item_store import ItemStore
from service.store import keys

TITLE_LENGTH = 100
MOVES_A_VARIATION = 500
VARIATIONS_A_TABLE, MOVES_A_TABLE = 1000, 10_000
VARIATIONS_AN_AUTHOR, MOVES_AN_AUTHOR = 400, 4000


class Variation(Authored, frozen=True, omit_defaults=True, kw_only=True, dict=True):
    """It begins at the game's position `seq`."""

    moves: tuple[Ply, ...]
    title: str = ""

    @property
    def content(self) -> Json:
        return {"title": self.title, "moves": msgspec.to_builtins(list(self.moves))}

    @cached_property
    def positions(self) -> tuple[str, ...]:
        """The one that each move leads to."""
        return tuple(position_ids(self.seq, self.moves))


VARIATIONS = ItemStore(Variation, keys.shared_variations, keys.private_variations, keys.withdrawn_variations)


def checked_title(title: str) -> str:
    if len(title) > TITLE_LENGTH:
        raise Malformed(N_("A title has at most %(limit)s characters."), limit=TITLE_LENGTH)
    if has_controls(title):
        raise Malformed(N_("A title cannot hold line breaks or other control characters."))
    return "" if is_blank(title) else title


def must_fit_the_table(shared: Collection[Variation]) -> None:
    if _exceed(shared, VARIATIONS_A_TABLE, MOVES_A_TABLE):
        template = N_("A game holds at most %(limit)s shared variations, with %(moves)s moves in all.")
        raise TooMany(template, limit=VARIATIONS_A_TABLE, moves=MOVES_A_TABLE)


def must_fit_the_author(own: Collection[Variation]) -> None:
    if _exceed(own, VARIATIONS_AN_AUTHOR, MOVES_AN_AUTHOR):
        template = N_(
            "One person can add at most %(limit)s variations to a game, with %(moves)s moves in all."
        )
        raise TooMany(template, limit=VARIATIONS_AN_AUTHOR, moves=MOVES_AN_AUTHOR)


def no_such_variation() -> NotFound:
    return NotFound(N_("There is no such variation. It may have been removed."))


def _exceed(lines: Collection[Variation], most: int, most_moves: int) -> bool:
    return len(lines) > most or sum(len(line.moves) for line in lines) > most_moves
