"""Bots, as functions of a seat's view and its log. They have no clock, and their dice are their own."""

from collections.abc import Callable, Sequence
from random import Random

from events.bots.futures import Futures, seat_to_move
from events.bots.registry import BRAINS
from events.bots.search import best_move
from events.canonical import Json
from events.chain import Event
from events.table.facts import BotLevel
from events.table.history import History

__all__ = ["BRAINS", "choose", "standing"]


def choose(
    level: BotLevel, view: Json, log: Sequence[Event], dice: Random, keep_thinking: Callable[[], bool]
) -> Json:
    """A legal move for the seat whose view this is. The table must be waiting for that seat."""
    if level == "strong":
        return best_move(Futures(view, log, dice), keep_thinking)
    brain, seat = BRAINS[view["game"]], seat_to_move(view)
    guess = brain.imagine(view, log if brain.instinct_needs_log else ())
    return brain.instinct(guess(dice), seat, dice)


def standing(history: History) -> tuple[float, ...]:
    """Each seat's points at the last position, with everything face up: an estimate, until the end."""
    table = history.table
    if table.result:
        return tuple(map(float, table.result.scores))
    return () if table.state is None else BRAINS[table.game.id].standing(table.state)
