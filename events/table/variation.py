"""A variation: other moves from a position of a game, decided with its own seed and folded by the reducer."""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from events.canonical import Json, canonical
from events.refusal import N_, Refusal
from events.table.commands import ExpireHourglass, Move
from events.table.history import History
from events.table.pausing import resumed

RUNS_OUT: Json = {"type": "expire_hourglass"}
"""No time passes in a variation, so letting the hourglass run out is a move of the seat that it times."""


class Ply(msgspec.Struct, frozen=True, gc=False):
    """One move of a variation."""

    seat: int
    move: Json


def for_variation(history: History) -> History:
    """The same position, where no bot holds a seat, nothing is paused and no deadline comes by itself."""
    table = resumed(history.table, history.last.at)
    sand = table.hourglass_deadline
    table = replace(
        table,
        options=table.options | {"turn_seconds": None},
        bots=(None,) * len(table.bots),
        turn_deadline=None,
        hourglass_deadline=sand and max(sand, history.last.at + 1),
        earlier=(),
    )
    return replace(history, positions=(*history.positions[:-1], table))


def played(history: History, ply: Ply) -> History:
    """Plays one move on a history that `for_variation` has prepared, or raises a Refusal."""
    if ply.move != RUNS_OUT:
        return history.after(Move(ply.seat, ply.move), history.last.at)
    deadline = history.table.hourglass_deadline
    if deadline is None or ply.seat not in history.table.waiting_for:
        raise Refusal(None, N_("No hourglass is running for this seat."))
    return history.after(ExpireHourglass(), deadline)


def position_ids(seq: int, plies: Iterable[Ply]) -> Iterator[str]:
    """A name for the position after each move. Variations that begin alike share them."""
    name = str(seq)
    for ply in plies:
        name = hashlib.sha256(name.encode() + canonical(ply)).hexdigest()[:16]
        yield name
