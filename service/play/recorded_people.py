"""The people's events as a record holds them. An import keeps those that it came with, beside its own."""

import msgspec

from events.canonical import Json, canonical
from events.errors import Damaged
from events.people.roster import Roster
from events.record.people import PeopleLog, check_people
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.store.errors import StoreRefusal
from service.store.kinds import Value
from service.store.writes import Write


def exported(ctx: Context, table_id: str, roster: Roster) -> list[Json]:
    if not roster.imported:
        return [msgspec.json.decode(canonical(entry)) for entry in in_slices(roster.entries)]
    try:
        return _imported_entries(ctx, table_id).get() or []
    except (msgspec.DecodeError, UnicodeError, StoreRefusal):
        raise Damaged(N_("This table's stored entries about seats and devices cannot be read.")) from None


def people_log(ctx: Context, stored: StoredTable) -> PeopleLog:
    """Empty unless their chain holds."""
    entries, history = in_slices(exported(ctx, stored.id, stored.roster)), stored.history
    return check_people(entries, history.seed, history.events)[1]


def import_writes(ctx: Context, stored: StoredTable, record: Json) -> list[Write]:
    return [_imported_entries(ctx, stored.id).put(record["people"])] if "people" in record else []


def add_lacking(ctx: Context, stored: StoredTable, record: Json) -> None:
    """Anyone can chain and seal a copy again, so only the game's own server can replace them."""
    if stored.roster.imported and record["seal"]["public_key"] == record["public_key"]:
        theirs = record.get("people", [])
        if exported(ctx, stored.id, stored.roster)[: len(theirs)] != theirs:
            ctx.side_store.write(stored.id, import_writes(ctx, stored, record))


def _imported_entries(ctx: Context, table_id: str) -> Value[list[Json]]:
    return ctx.side_store.value(keys.recorded_people(table_id), list[Json])
