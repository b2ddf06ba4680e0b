"""Moves that a search has settled on before the bot's pause is over. A lost one is only chosen again."""

import msgspec

from events.canonical import Json, canonical
from events.table.timers import OUTAGE_MS
from service.bots.timing import Turn, patience_ends, turns
from service.sitting import Sitting
from service.store import keys
from service.store.indexes import wake_writes
from service.store.writes import Write
from service.timeglas import Timeglas

KEPT_MS = 10_000


def planned(timeglas: Timeglas, table_id: str, turn: Turn) -> Json | None:
    stored = timeglas.redis.get(_key(table_id, turn)) if turn.level == "strong" else None
    return msgspec.json.decode(stored, type=Json) if stored else None


def plan(timeglas: Timeglas, table_id: str, turn: Turn, move: Json) -> None:
    timeglas.redis.set(_key(table_id, turn), canonical(move), px=KEPT_MS)


def reschedule(timeglas: Timeglas, table_id: str) -> None:
    """Sets both bot queues right, knowing what the table alone does not tell: the plans, and the time."""
    sitting = timeglas.store.load(table_id)
    moves, searches = [], []
    for turn in turns(sitting):
        is_planned = planned(timeglas, table_id, turn) is not None
        moves.append(turn.earliest if is_planned else turn.latest)
        if turn.level == "strong" and not is_planned:
            searches.append(turn.asked)
    if (impatient := patience_ends_soon(sitting, timeglas.clock.now())) is not None:
        moves.append(impatient)
    writes = [*_scheduled("bots", table_id, moves), *_scheduled("thinking", table_id, searches)]
    # If the table has changed meanwhile, that change has scheduled it.
    timeglas.store.write_quietly(sitting, writes)


def patience_ends_soon(sitting: Sitting, now: int) -> int | None:
    """None once the moment is long past: the server was down, and the rival was not slow."""
    moment = patience_ends(sitting)
    return moment if moment is not None and now - moment <= OUTAGE_MS else None


def _scheduled(queue: str, table_id: str, times: list[int]) -> list[Write]:
    return wake_writes(queue, table_id, min(times)) if times else [("ZREM", keys.due(queue), table_id)]


def _key(table_id: str, turn: Turn) -> str:
    return keys.table(table_id, f"plan:{turn.seat}:{turn.prompt}")
