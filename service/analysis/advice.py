"""What the strong bot would play at one position of an ended game. Each answer is kept."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec

from events.bots.analysis import Advice, advise
from events.refusal import N_
from events.table.history import History
from events.table.view import Log, view
from service.analysis.whole_game import must_have_ended
from service.bots.moving import private_dice
from service.problems import Conflict
from service.sitting import Sitting
from service.store import keys
from service.store.indexes import wake_writes
from service.timeglas import Timeglas
from service.views import history_at

THINKING_SECONDS = 1.0
QUESTION_SECONDS = 300
"""A question that no worker has answered by then can be asked again."""
_REST_IF_NONE = "if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('ZREM', KEYS[2], ARGV[1]) end"


@dataclass(frozen=True)
class Opinion:
    status: Literal["none", "running", "done"]
    at: int
    moves: Sequence[Advice] = ()
    """One for each seat that the table was waiting for."""


def opinion_at(timeglas: Timeglas, sitting: Sitting, seq: int) -> Opinion:
    must_have_ended(sitting)
    at = history_at(sitting, seq).last.seq
    with timeglas.redis.pipeline() as pipeline:
        pipeline.hget(_answers(sitting.id), str(at))
        pipeline.sismember(_questions(sitting.id), str(at))
        answer, is_asked = pipeline.execute()
    if answer is not None:
        return Opinion("done", at, msgspec.json.decode(answer, type=list[Advice]))
    return Opinion("running" if is_asked else "none", at)


def ask(timeglas: Timeglas, sitting: Sitting, seq: int) -> Opinion:
    opinion = opinion_at(timeglas, sitting, seq)
    if opinion.status != "none":
        return opinion
    if not history_at(sitting, seq).table.waiting_for:
        raise Conflict(N_("Nobody has a move to make in this position."))
    key, wake = _questions(sitting.id), wake_writes("advice", sitting.id, timeglas.clock.now())
    timeglas.store.write_beside(
        sitting.id, [("SADD", key, opinion.at), ("EXPIRE", key, QUESTION_SECONDS), *wake]
    )
    return Opinion("running", opinion.at)


def answer(timeglas: Timeglas, table_id: str) -> bool:
    """The job: one question, so that many about one game do not hold up another's."""
    asked = timeglas.redis.srandmember(_questions(table_id))
    if isinstance(asked, bytes):
        at = int(asked)
        history = timeglas.store.load(table_id).history.until(at)
        seats = history.table.waiting_for
        moves = [_advice(history, seat, THINKING_SECONDS / len(seats)) for seat in seats]
        timeglas.store.write_beside(
            table_id,
            [
                ("HSETNX", _answers(table_id), at, msgspec.json.encode(moves).decode()),
                ("SREM", _questions(table_id), at),
                *wake_writes("advice", table_id, timeglas.clock.now()),
            ],
        )
    timeglas.redis.eval(_REST_IF_NONE, 2, _questions(table_id), keys.due("advice"), table_id)
    return True


def _advice(history: History, seat: int, seconds: float) -> Advice:
    ends = time.monotonic() + seconds
    return advise(view(history, seat), Log(history, seat), private_dice(), lambda: time.monotonic() < ends)


def _questions(table_id: str) -> str:
    return keys.table(table_id, "advice-asked")


def _answers(table_id: str) -> str:
    return keys.table(table_id, "advice")
