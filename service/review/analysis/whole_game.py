"""The analysis of a whole game. Each judgement is stored as it is made, so a crash loses a moment's work."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal, cast

import msgspec
from msgspec.structs import replace

from events.bots.analysis import Judgement, judge, moves_to_judge, turning_points
from events.refusal import N_
from events.table.variation import Ply
from service.context import Context
from service.model.errors import Conflict, Forbidden
from service.model.stored_table import StoredTable
from service.play.bots.moving import private_dice
from service.review.variations.bot_lines import line_at
from service.store import keys
from service.store.indexes import wake_writes
from service.store.kinds import Named
from service.store.tables import Change
from service.store.writes import Write

SLICE_SECONDS = 0.7
"""After this the job shows its progress, and lets other games and questions have a turn."""


@dataclass(frozen=True)
class Analysis:
    status: Literal["none", "running", "done"]
    judged: int = 0
    moves: int = 0
    turning_points: Sequence[Judgement] = ()


def must_have_ended(stored: StoredTable) -> None:
    if not stored.table.has_ended:
        raise Forbidden(N_("The bot keeps its opinion to itself until the game has ended."))


def analysis_of(ctx: Context, stored: StoredTable) -> Analysis:
    must_have_ended(stored)
    summary = _summary(ctx, stored.id).all()
    moves = summary.get("moves", 0)
    if "turning_points" in summary:
        return Analysis("done", moves, moves, msgspec.convert(summary["turning_points"], list[Judgement]))
    if stored.roster.analysis_asked is None:
        return Analysis("none")
    return Analysis("running", _judgements(ctx, stored.id).count(), moves)


def bot_lines(ctx: Context, stored: StoredTable) -> dict[int, list[Ply]]:
    """By the position before each turning point. An older analysis has only the first move of each."""
    summary = _summary(ctx, stored.id).all()
    points = msgspec.convert(summary.get("turning_points", []), list[Judgement])
    lines = msgspec.convert(summary.get("lines", []), list[list[Ply]])
    return {
        point.seq - 1: line or [Ply(point.seat, point.preferred)]
        for point, line in zip_longest(points, lines)
    }


def ask(ctx: Context, table_id: str) -> StoredTable:
    """Asking again changes nothing: a game is analysed once."""

    def decide(stored: StoredTable) -> Change | None:
        if analysis_of(ctx, stored).status != "none":
            return None
        if not stored.table.nonces:
            raise Conflict(N_("Nothing has been played at this table."))
        now, count = ctx.clock.now(), len(moves_to_judge(stored.history))
        writes = [_summary(ctx, table_id).put("moves", count), *wake_writes("analysis", table_id, now)]
        return Change(roster=replace(stored.roster, analysis_asked=now), writes=writes)

    return ctx.store.change(table_id, decide)


def analyse(ctx: Context, table_id: str) -> bool:
    """The job: one slice of the work."""
    stored = ctx.store.load(table_id)
    if stored.roster.analysis_asked is None:
        return False
    judgements, history = _judgements(ctx, table_id), stored.history
    made = judgements.all()
    left = [seq for seq in moves_to_judge(history) if str(seq) not in made]
    if not left:
        _conclude(ctx, stored, [*made.values()])
        return False

    writes: list[Write] = []
    dice, ends = private_dice(), time.monotonic() + SLICE_SECONDS
    for seq in left:
        judgement = judge(history, seq, dice, keep_thinking=lambda: True)
        writes.append(judgements.put_if_new(seq, judgement))
        if time.monotonic() >= ends:
            break
    ctx.beside.write(table_id, [*writes, *wake_writes("analysis", table_id, ctx.clock.now())])
    return True


def _conclude(ctx: Context, stored: StoredTable, judgements: list[Judgement | None]) -> None:
    table_id, points = stored.id, turning_points(judgements)
    summary = _summary(ctx, table_id)
    writes = [
        summary.put("moves", len(judgements)),
        summary.put_if_new("turning_points", points),
        summary.put_if_new("lines", [line_at(stored.history, point) for point in points]),
        _judgements(ctx, table_id).delete(),
    ]
    ctx.store.change(
        table_id, lambda stored: Change(roster=replace(stored.roster, analysis_asked=None), writes=writes)
    )


def _summary(ctx: Context, table_id: str) -> Named[Any]:
    return ctx.beside.named(keys.analysis(table_id), object)


def _judgements(ctx: Context, table_id: str) -> Named[Judgement | None]:
    return ctx.beside.named(keys.judgements(table_id), cast(Any, Judgement | None))
