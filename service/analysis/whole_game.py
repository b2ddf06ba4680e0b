"""The analysis of a whole game. Each judgement is stored as it is made, so a crash loses a moment's work."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import msgspec
from msgspec.structs import replace

from events.bots.analysis import Judgement, judge, moves_to_judge, turning_points
from events.refusal import N_
from service.bots.moving import private_dice
from service.problems import Conflict, Forbidden
from service.sitting import Sitting
from service.store import keys
from service.store.indexes import wake_writes
from service.store.tables import Change
from service.store.writes import Write
from service.timeglas import Timeglas

SLICE_SECONDS = 0.7
"""After this the job shows its progress, and lets other games and questions have a turn."""

_decode = msgspec.json.Decoder(Judgement | None).decode


@dataclass(frozen=True)
class Analysis:
    status: Literal["none", "running", "done"]
    judged: int = 0
    moves: int = 0
    turning_points: Sequence[Judgement] = ()


def must_have_ended(sitting: Sitting) -> None:
    if not sitting.table.has_ended:
        raise Forbidden(N_("The bot keeps its opinion to itself until the game has ended."))


def analysis_of(timeglas: Timeglas, sitting: Sitting) -> Analysis:
    must_have_ended(sitting)
    moves, found = timeglas.redis.hmget(_summary(sitting.id), ["moves", "turning_points"])
    if found is not None:
        count = int(moves or 0)
        return Analysis("done", count, count, msgspec.json.decode(found, type=list[Judgement]))
    if sitting.roster.analysis_asked is None:
        return Analysis("none")
    return Analysis("running", timeglas.redis.hlen(_judgements(sitting.id)), int(moves or 0))


def ask(timeglas: Timeglas, table_id: str) -> Sitting:
    """Asking again changes nothing: a game is analysed once."""

    def decide(sitting: Sitting) -> Change | None:
        if analysis_of(timeglas, sitting).status != "none":
            return None
        if not sitting.table.nonces:
            raise Conflict(N_("Nothing has been played at this table."))
        now, count = timeglas.clock.now(), len(moves_to_judge(sitting.history))
        writes = [("HSET", _summary(table_id), "moves", count), *wake_writes("analysis", table_id, now)]
        return Change(roster=replace(sitting.roster, analysis_asked=now), writes=writes)

    return timeglas.store.change(table_id, decide)


def analyse(timeglas: Timeglas, table_id: str) -> bool:
    """The job: one slice of the work."""
    sitting = timeglas.store.load(table_id)
    if sitting.roster.analysis_asked is None:
        return False
    key, history = _judgements(table_id), sitting.history
    stored = {int(seq): judgement for seq, judgement in timeglas.redis.hgetall(key).items()}
    left = [seq for seq in moves_to_judge(history) if seq not in stored]
    if not left:
        _conclude(timeglas, table_id, [_decode(one) for one in stored.values()])
        return False

    writes: list[Write] = []
    dice, ends = private_dice(), time.monotonic() + SLICE_SECONDS
    for seq in left:
        judgement = judge(history, seq, dice, keep_thinking=lambda: True)
        writes.append(("HSETNX", key, seq, msgspec.json.encode(judgement).decode()))
        if time.monotonic() >= ends:
            break
    timeglas.store.write_beside(table_id, [*writes, *wake_writes("analysis", table_id, timeglas.clock.now())])
    return True


def _conclude(timeglas: Timeglas, table_id: str, judgements: list[Judgement | None]) -> None:
    found = msgspec.json.encode(turning_points(judgements)).decode()
    writes: list[Write] = [
        ("HSET", _summary(table_id), "moves", len(judgements)),
        ("HSETNX", _summary(table_id), "turning_points", found),
        ("DEL", _judgements(table_id)),
    ]
    timeglas.store.change(
        table_id, lambda sitting: Change(roster=replace(sitting.roster, analysis_asked=None), writes=writes)
    )


def _summary(table_id: str) -> str:
    return keys.table(table_id, "analysis")


def _judgements(table_id: str) -> str:
    return keys.table(table_id, "judgements")
