"""What the bot would play in a variation, and its line at each turning point."""

from collections.abc import Iterator
from itertools import islice, repeat
from random import Random

from events.bots.analysis import SEARCH_WORK, Judgement
from events.bots.futures import Futures
from events.bots.search import best_move
from events.table.history import History
from events.table.variation import Ply, played, set_aside
from events.table.view import Log, view
from service.slices import in_slices

MOST_MOVES = 6


def answer(history: History, seat: int) -> list[Ply]:
    """The seat's moves, until the table no longer waits for it."""
    return list(islice(_moves(history, seat), MOST_MOVES))


def line_at(history: History, point: Judgement) -> list[Ply]:
    """The move that the bot prefers, the rest of that turn, and the next player's answer."""
    line, history = [Ply(point.seat, point.preferred)], set_aside(history.until(point.seq - 1))
    history = played(history, line[0])
    for is_answer in (False, True):
        if waiting := history.table.waiting_for:
            for ply in answer(history, waiting[0] if is_answer else point.seat):
                line.append(ply)
                history = played(history, ply)
    return line[:MOST_MOVES]


def _moves(history: History, seat: int) -> Iterator[Ply]:
    thinking = in_slices(repeat(True))
    while seat in history.table.waiting_for:
        # The game is over, so its dice need be no secret; and asked again, it answers the same.
        log = list(in_slices(Log(history, seat)))
        futures = Futures(view(history, seat), log, Random(history.last.hash))
        ply = Ply(seat, best_move(futures, lambda: next(thinking), SEARCH_WORK))
        history = played(history, ply)
        yield ply
