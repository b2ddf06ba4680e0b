"""The analysis of a whole game. Each judgement is stored as it is made, so a crash loses a moment's work."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from events.bots.analysis import (
    VERSION,
    Judgement,
    Player,
    Standing,
    decisions,
    judge,
    summed_up,
    turning_points,
)
from events.errors import Conflict, Forbidden
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.analyses import is_owed, request_writes
from service.store.indexes import rest_write, wake_writes
from service.store.kinds import Named

SLICE_SECONDS = 0.7
"""After this the job shows its progress, and lets other games and questions have a turn."""


@dataclass(frozen=True)
class Analysis:
    status: Literal["none", "running", "done"]
    judged: int = 0
    moves: int = 0
    turning_points: Sequence[Judgement] = ()
    judgements: Sequence[Judgement] = ()
    chances: Sequence[Standing] = ()
    players: Sequence[Player] = ()


def must_have_ended(stored: StoredTable) -> None:
    if not stored.table.has_ended:
        raise Forbidden(N_("The bot keeps its opinion to itself until the game has ended."))


def analysis_of(ctx: Context, stored: StoredTable) -> Analysis:
    """What an earlier version of the engine found counts as none."""
    must_have_ended(stored)
    summary = _summary(ctx, stored.id).all()
    if is_owed(summary):
        return Analysis("running", summary.get("judged", 0), summary["moves"])
    if _versioned("players") not in summary:
        return Analysis("none")
    judgements = msgspec.convert(summary["judgements"], list[Judgement])
    chances = msgspec.convert(summary["chances"], list[Standing])
    players = msgspec.convert(summary[_versioned("players")], list[Player])
    count = len(judgements)
    return Analysis("done", count, count, turning_points(judgements), judgements, chances, players)


def players_of(ctx: Context, table_id: str) -> list[Player]:
    """Empty unless the game has been analysed. It does not load the table."""
    return msgspec.convert(_summary(ctx, table_id).get(_versioned("players")) or [], list[Player])


def ask(ctx: Context, table_id: str) -> StoredTable:
    """Asking again changes nothing: a game is analysed once."""
    stored = ctx.store.load(table_id)
    if analysis_of(ctx, stored).status == "none":
        if not stored.table.nonces:
            raise Conflict(N_("Nothing has been played at this table."))
        writes = request_writes(table_id, len(decisions(stored.history)))
        is_not_done = _summary(ctx, table_id).is_still(_versioned("players"), None)
        ctx.side_store.write(
            table_id, [*writes, *wake_writes("analysis", table_id, ctx.clock.now())], [is_not_done]
        )
    return stored


def analyse(ctx: Context, table_id: str) -> bool:
    """The job: one slice of the work. It says whether there is more."""
    history, summary, kept = (
        ctx.store.load(table_id).history,
        _summary(ctx, table_id),
        _judgements(ctx, table_id),
    )
    if not is_owed(summary.names()):
        ctx.side_store.write(table_id, [rest_write("analysis", table_id)], announce=False)
        return False
    made = kept.all()
    every = {_versioned(decision[0].seq): decision for decision in decisions(history)}
    left = [name for name in every if name not in made]
    if not left:
        conclude(ctx, table_id, [msgspec.convert(made[name], Judgement) for name in every])
        return False

    writes, ends = [], time.monotonic() + SLICE_SECONDS
    for name in left:
        writes.append(kept.put(name, judge(history, every[name])))
        if time.monotonic() >= ends:
            break
    writes += summary.put("judged", len(every) - len(left) + len(writes)), summary.put("moves", len(every))
    wake = wake_writes("analysis", table_id, ctx.clock.now())
    ctx.side_store.write(table_id, [*writes, *wake], [summary.is_still(_versioned("players"), None)])
    return True


def conclude(ctx: Context, table_id: str, judgements: Sequence[Judgement]) -> None:
    chances, players = summed_up(ctx.store.load(table_id).history, judgements)
    summary, found = _summary(ctx, table_id), {"judgements": judgements, "chances": chances}
    writes = [summary.put(name, part) for name, part in (found | {_versioned("players"): players}).items()]
    done = [_judgements(ctx, table_id).delete(), rest_write("analysis", table_id)]
    ctx.side_store.write(table_id, [summary.delete(), *writes, *done])


def _versioned(name: str | int) -> str:
    return f"{name}:{VERSION}"


def _summary(ctx: Context, table_id: str) -> Named[Any]:
    return ctx.side_store.named(keys.analysis(table_id), object)


def _judgements(ctx: Context, table_id: str) -> Named[Any]:
    """The judgements so far, among which an earlier version may have left its own."""
    return ctx.side_store.named(keys.judgements(table_id), object)
