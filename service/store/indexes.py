"""What is derived from a table and written with it: the lists it is on, and the work due for it."""

from collections.abc import Iterator

from events.table.history import History
from service.model.schedules import SCHEDULES
from service.model.stored_table import StoredTable
from service.store import keys, topics
from service.store.analyses import request_writes
from service.store.library import library_writes
from service.store.roll_call import timer_started
from service.store.summaries import summary_writes
from service.store.writes import Write

WAKE_WITHIN_MS = 20_000
"""Dispatchers look twice in so long by themselves, so a move wakes them only for work that is due sooner."""


def lists(stored: StoredTable) -> set[str]:
    """The sorted sets that hold this table's id."""
    table, roster = stored.table, stored.roster
    found = {
        keys.ALL_TABLES,
        *(keys.tables_of(token_hash, table.has_ended) for token_hash in roster.token_hashes),
    }
    if table.status == "open" and roster.listed and len(roster.players) < table.seats:
        found.add(keys.OPEN_TABLES)
    if table.status == "playing" and roster.listed:
        found.add(keys.WATCHABLE_TABLES)
    if roster.requests:
        found.add(keys.ASKED)
    if roster.open_disputes:
        found.add(keys.DISPUTED_TABLES)
    if origin := roster.origin:
        audiences = roster.token_hashes | ({keys.EVERYONE} if origin.shown or roster.listed else set())
        found.update(keys.branches_of(origin.table, audience) for audience in audiences)
    return found


def _score(key: str, stored: StoredTable) -> int:
    """When the table ended or was made: it follows from the table alone, so a rebuild keeps every order."""
    events = stored.history.events
    return events[-1].at if key.endswith(":ended") else events[0].at


def list_writes(before: StoredTable | None, after: StoredTable) -> Iterator[Write]:
    was, now = lists(before) if before else set(), lists(after)
    yield from (("ZREM", key, after.id) for key in was - now)
    yield from (("ZADD", key, _score(key, after), after.id) for key in now - was)
    if changed := was ^ now:
        news = topics.of_browser(
            after.roster.token_hashes | (before.roster.token_hashes if before else set())
        )
        is_listed = not changed.isdisjoint([keys.OPEN_TABLES, keys.WATCHABLE_TABLES])
        yield from topics.news_writes({*news, topics.LISTED} if is_listed else news)


def index_writes(before: StoredTable | None, after: StoredTable) -> Iterator[Write]:
    if not before or before.roster is not after.roster or before.table.status != after.table.status:
        yield from list_writes(before, after)
        yield from library_writes(after)
    yield from summary_writes(before, after)
    if before and _has_just_finished_with_a_person(before.history, after.history):
        yield from (*request_writes(after.id), *wake_writes("analysis", after.id, after.history.last.at))
    for name, schedule in SCHEDULES.items():
        if schedule.due:
            had_work, has_work = bool(before and schedule.due(before)), bool(schedule.due(after))
            if had_work != has_work or (has_work and not schedule.is_a_wait):
                is_a_step = before is not None and before.history.last.seq != after.history.last.seq
                yield from schedule_writes(name, after, is_a_step)
            if name == "timers" and has_work and not had_work:
                yield timer_started(after.history.last.at)


def _has_just_finished_with_a_person(before: History, after: History) -> bool:
    has_just_finished = after.table.status == "finished" and not before.table.has_ended
    return has_just_finished and None in after.deal.data["bots"]


def wake_writes(name: str, table_id: str, due: int) -> list[Write]:
    """For work whose time does not follow from the table alone."""
    return [("ZADD", keys.due(name), due, table_id), ("PUBLISH", keys.due(name), "")]


def schedule_writes(name: str, stored: StoredTable, is_a_step: bool = False) -> Iterator[Write]:
    due_for = SCHEDULES[name].due
    due = due_for(stored) if due_for else None
    if due is None:
        yield rest_write(name, stored.id)
        return
    yield "ZADD", keys.due(name), due, stored.id
    if not is_a_step or due < stored.history.last.at + WAKE_WITHIN_MS:
        yield "PUBLISH", keys.due(name), ""


def rest_write(name: str, table_id: str) -> Write:
    """The table has no more such work."""
    return "ZREM", keys.due(name), table_id
