"""Moves that a search has settled on before the bot's pause is over. A lost one is only chosen again."""

from events.canonical import Json
from events.table.timers import OUTAGE_MS
from service.context import Context
from service.model.bot_turns import Turn, patience_ends, turns
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.indexes import rest_write, wake_writes
from service.store.kinds import Value
from service.store.writes import Write

KEPT_MS = 10_000


def planned(ctx: Context, table_id: str, turn: Turn) -> Json | None:
    return _plan(ctx, table_id, turn).get() if turn.level == "strong" else None


def plan(ctx: Context, table_id: str, turn: Turn, move: Json) -> None:
    kept = _plan(ctx, table_id, turn)
    ctx.side_store.write(table_id, [kept.put(move), kept.expire(KEPT_MS)], announce=False)


def reschedule(ctx: Context, table_id: str) -> None:
    """Reschedules both bot queues, using the plans and the time, which the table's own schedule lacks."""
    stored = ctx.store.load(table_id)
    moves, searches = [], []
    for turn in turns(stored):
        is_planned = planned(ctx, table_id, turn) is not None
        moves.append(turn.earliest if is_planned else turn.latest)
        if turn.level == "strong" and not is_planned:
            searches.append(turn.asked)
    if (impatient := patience_ends_soon(stored, ctx.clock.now())) is not None:
        moves.append(impatient)
    writes = [*_scheduled("bots", table_id, moves), *_scheduled("thinking", table_id, searches)]
    # If the table has changed meanwhile, that change has scheduled it.
    ctx.store.write_if_unchanged(stored, writes)


def patience_ends_soon(stored: StoredTable, now: int) -> int | None:
    """None once the moment is long past: the server was down, and the rival was not slow."""
    moment = patience_ends(stored)
    return moment if moment is not None and now - moment <= OUTAGE_MS else None


def _scheduled(queue: str, table_id: str, times: list[int]) -> list[Write]:
    return wake_writes(queue, table_id, min(times)) if times else [rest_write(queue, table_id)]


def _plan(ctx: Context, table_id: str, turn: Turn) -> Value[Json]:
    return ctx.side_store.value(keys.plan(table_id, turn.seat, turn.prompt), Json)
