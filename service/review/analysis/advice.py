"""The best moves at one position of an ended game, or of a variation. Answers are kept for a while."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any, Literal, cast

import msgspec

from events.bots.analysis import VERSION, Candidate, candidates
from events.canonical import Json
from events.errors import Conflict
from events.refusal import N_
from events.table.history import History
from events.table.variation import Ply, for_variation, played, position_ids
from service.context import Context
from service.model.stored_table import StoredTable
from service.play.views import history_at
from service.review.analysis.whole_game import must_have_ended
from service.store import keys
from service.store.indexes import rest_write, wake_writes
from service.store.kinds import Members, Named

EFFORT = 12
"""How much harder it searches than the analysis does."""
THINKING_SECONDS = 9.0
"""It stops sooner only on a slow or busy machine."""
QUESTION_SECONDS = 300
"""A question that no worker has answered by then can be asked again."""
ANSWER_SECONDS = 24 * 3600


class Advice(msgspec.Struct, frozen=True):
    seat: int
    move: Json
    candidates: list[Candidate]


class InVariation(msgspec.Struct, frozen=True):
    at: int
    moves: tuple[Ply, ...]

    def __hash__(self) -> int:
        return hash(_name(self))


Question = int | InVariation
"""A `seq` of the game, or some moves from there."""


@dataclass(frozen=True)
class Opinion:
    status: Literal["none", "running", "done"]
    at: int
    moves: Sequence[Advice] = ()
    """One for each seat that the table was waiting for."""


def opinion_at(ctx: Context, stored: StoredTable, seq: int, moves: Sequence[Ply] = ()) -> Opinion:
    """`moves` are those of a variation that begins at `seq`."""
    must_have_ended(stored)
    at = history_at(stored, seq).last.seq
    question = _question(at, moves)
    # In this order, an answer that comes in between is not missed.
    is_asked, known = _questions(ctx, stored.id).has(question), _answers(ctx, stored.id).get(_name(question))
    if known is not None:
        return Opinion("done", at, known)
    return Opinion("running" if is_asked else "none", at)


def ask(ctx: Context, stored: StoredTable, seq: int, moves: Sequence[Ply] = ()) -> Opinion:
    opinion = opinion_at(ctx, stored, seq, moves)
    if opinion.status != "none":
        return opinion
    question = _question(opinion.at, moves)
    if not _position(stored, question).table.waiting_for:
        raise Conflict(N_("Nobody has a move to make in this position."))
    asked, wake = _questions(ctx, stored.id), wake_writes("advice", stored.id, ctx.clock.now())
    ctx.side_store.write(stored.id, [asked.add(question), asked.expire(QUESTION_SECONDS * 1000), *wake])
    return Opinion("running", opinion.at)


def answer(ctx: Context, table_id: str) -> bool:
    """The job: one question, so that many about one game do not hold up another's."""
    asked, answers = _questions(ctx, table_id), _answers(ctx, table_id)
    if question := min(asked.all(), key=_name, default=None):
        history, ends = _position(ctx.store.load(table_id), question), time.monotonic() + THINKING_SECONDS
        moves = []
        for seat in history.table.waiting_for:
            found = candidates(history, seat, lambda: time.monotonic() < ends, EFFORT)
            moves.append(Advice(seat, found[0].move, found))
        kept = [answers.put_if_new(_name(question), moves), answers.expire(ANSWER_SECONDS * 1000)]
        wake = wake_writes("advice", table_id, ctx.clock.now())
        ctx.side_store.write(table_id, [*kept, asked.remove(question), *wake])
    ctx.side_store.write(table_id, [rest_write("advice", table_id)], [asked.is_absent()], announce=False)
    return True


def _question(at: int, moves: Sequence[Ply]) -> Question:
    return InVariation(at, tuple(moves)) if moves else at


def _position(stored: StoredTable, question: Question) -> History:
    if isinstance(question, int):
        return stored.history.until(question)
    return reduce(played, question.moves, for_variation(stored.history.until(question.at)))


def _name(question: Question) -> str:
    position = question if isinstance(question, int) else [*position_ids(question.at, question.moves)][-1]
    return f"{position}:{VERSION}"


def _questions(ctx: Context, table_id: str) -> Members[Question]:
    return ctx.side_store.members(keys.advice_asked(table_id), cast(Any, Question))


def _answers(ctx: Context, table_id: str) -> Named[list[Advice]]:
    return ctx.side_store.named(keys.advice(table_id), list[Advice])
