"""The disputes at all of a tournament's tables, in one list for its host."""

from contextlib import suppress

from events.errors import Damaged, NotFound
from events.people.caller import Caller
from service.audit import disputes
from service.audit.disputes import Case
from service.context import Context
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.slices import in_slices
from service.tournaments.hosting import must_host


def docket(
    ctx: Context, stored: StoredTournament, caller: Caller, only_open: bool = False
) -> list[tuple[StoredTable, Case]]:
    """Those that wait for a ruling first, and within each kind the oldest first."""
    must_host(stored, caller)
    found: list[tuple[StoredTable, Case]] = []
    for table_id, summary in in_slices(stored.summaries.items()):
        if summary.open_disputes if only_open else summary.disputed:
            with suppress(NotFound, Damaged):
                table = ctx.store.load(table_id)
                found += [
                    (table, case) for case in disputes.cases(ctx, table) if not (only_open and case.ruling)
                ]
    return sorted(found, key=lambda entry: (entry[1].ruling is not None, entry[1].dispute.at))
