"""What the strong bot would play at one position of an ended game. Each answer is kept."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from events.bots.analysis import Advice, advise
from events.refusal import N_
from events.table.history import History
from events.table.view import Log, view
from service.context import Context
from service.model.errors import Conflict
from service.model.stored_table import StoredTable
from service.play.bots.moving import private_dice
from service.play.views import history_at
from service.review.analysis.whole_game import must_have_ended
from service.store import keys
from service.store.indexes import rest_write, wake_writes
from service.store.kinds import Members, Named

THINKING_SECONDS = 1.0
QUESTION_SECONDS = 300
"""A question that no worker has answered by then can be asked again."""


@dataclass(frozen=True)
class Opinion:
    status: Literal["none", "running", "done"]
    at: int
    moves: Sequence[Advice] = ()
    """One for each seat that the table was waiting for."""


def opinion_at(ctx: Context, stored: StoredTable, seq: int) -> Opinion:
    must_have_ended(stored)
    at = history_at(stored, seq).last.seq
    # In this order, an answer that comes in between is not missed.
    is_asked, moves = _questions(ctx, stored.id).has(at), _answers(ctx, stored.id).get(at)
    if moves is not None:
        return Opinion("done", at, moves)
    return Opinion("running" if is_asked else "none", at)


def ask(ctx: Context, stored: StoredTable, seq: int) -> Opinion:
    opinion = opinion_at(ctx, stored, seq)
    if opinion.status != "none":
        return opinion
    if not history_at(stored, seq).table.waiting_for:
        raise Conflict(N_("Nobody has a move to make in this position."))
    asked, wake = _questions(ctx, stored.id), wake_writes("advice", stored.id, ctx.clock.now())
    ctx.beside.write(stored.id, [asked.add(opinion.at), asked.lapse(QUESTION_SECONDS * 1000), *wake])
    return Opinion("running", opinion.at)


def answer(ctx: Context, table_id: str) -> bool:
    """The job: one question, so that many about one game do not hold up another's."""
    asked = _questions(ctx, table_id)
    if at := min(asked.all(), default=None):
        history = ctx.store.load(table_id).history.until(at)
        seats = history.table.waiting_for
        moves = [_advice(history, seat, THINKING_SECONDS / len(seats)) for seat in seats]
        wake = wake_writes("advice", table_id, ctx.clock.now())
        ctx.beside.write(table_id, [_answers(ctx, table_id).put_if_new(at, moves), asked.remove(at), *wake])
    ctx.beside.write(table_id, [rest_write("advice", table_id)], [asked.is_absent()], announce=False)
    return True


def _advice(history: History, seat: int, seconds: float) -> Advice:
    ends = time.monotonic() + seconds
    return advise(view(history, seat), Log(history, seat), private_dice(), lambda: time.monotonic() < ends)


def _questions(ctx: Context, table_id: str) -> Members[int]:
    return ctx.beside.members(keys.advice_asked(table_id), int)


def _answers(ctx: Context, table_id: str) -> Named[list[Advice]]:
    return ctx.beside.named(keys.advice(table_id), list[Advice])
