"""What is derived from a table and written with it: the lists it is on, and the work due for it."""

from collections.abc import Iterator

from service.queues import QUEUES
from service.sitting import Sitting
from service.store import keys
from service.store.library import library_writes
from service.store.writes import Write

ALL_TABLES = keys.index("tables")
OPEN_TABLES = keys.index("open")
DISPUTED_TABLES = keys.index("disputed")
EVERYONE = "everyone"
WAKE_WITHIN_MS = 1000
"""Dispatchers look this often by themselves; for anything sooner they are woken."""


def tables_of(holder: str, ended: bool) -> str:
    return keys.index(f"holder:{holder}:{'ended' if ended else 'unended'}")


def branches_of(table_id: str, audience: str) -> str:
    """Those that one holder may know of, or EVERYONE."""
    return keys.index(f"branches:{table_id}:{audience}")


def lists(sitting: Sitting) -> set[str]:
    """The sorted sets that hold this table's id."""
    table, roster = sitting.table, sitting.roster
    found = {ALL_TABLES, *(tables_of(holder, table.has_ended) for holder in roster.holders)}
    if table.status == "open" and roster.listed and len(roster.players) < table.seats:
        found.add(OPEN_TABLES)
    if roster.open_disputes:
        found.add(DISPUTED_TABLES)
    if origin := roster.origin:
        audiences = roster.holders | ({EVERYONE} if origin.shown or roster.listed else set())
        found.update(branches_of(origin.table, audience) for audience in audiences)
    return found


def _score(key: str, sitting: Sitting) -> int:
    """When the table ended or was made: it follows from the table alone, so a rebuild keeps every order."""
    events = sitting.history.events
    return events[-1].at if key.endswith(":ended") else events[0].at


def index_writes(before: Sitting | None, after: Sitting) -> Iterator[Write]:
    if not before or before.roster != after.roster or before.table.status != after.table.status:
        was, now = lists(before) if before else set(), lists(after)
        yield from (("ZREM", key, after.id) for key in was - now)
        yield from (("ZADD", key, _score(key, after), after.id) for key in now - was)
        yield from library_writes(after)
    for name, queue in QUEUES.items():
        if queue.due:
            had_work, has_work = bool(before and queue.due(before)), bool(queue.due(after))
            if had_work != has_work or (has_work and not queue.wait_ms):
                yield from schedule_writes(name, after)


def wake_writes(name: str, table_id: str, due: int) -> list[Write]:
    """For work whose time does not follow from the table alone."""
    return [("ZADD", keys.due(name), due, table_id), ("PUBLISH", keys.due(name), "")]


def schedule_writes(name: str, sitting: Sitting) -> Iterator[Write]:
    due_for = QUEUES[name].due
    due = due_for(sitting) if due_for else None
    if due is None:
        yield "ZREM", keys.due(name), sitting.id
        return
    yield "ZADD", keys.due(name), due, sitting.id
    if due < sitting.history.last.at + WAKE_WITHIN_MS:
        yield "PUBLISH", keys.due(name), ""
