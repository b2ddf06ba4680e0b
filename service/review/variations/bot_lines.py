"""What the bot would play in a variation."""

from itertools import repeat

from events.bots.analysis import candidates
from events.table.history import History
from events.table.variation import Ply, played
from service.slices import in_slices

MOST_MOVES = 6


def answer(history: History, seat: int) -> list[Ply]:
    """The seat's moves, until the table no longer waits for it."""
    thinking, plies = in_slices(repeat(True)), list[Ply]()
    while seat in history.table.waiting_for and len(plies) < MOST_MOVES:
        for move in candidates(history, seat, lambda: next(thinking))[0].line:
            plies.append(Ply(seat, move))
            history = played(history, plies[-1])
    return plies[:MOST_MOVES]
