"""What someone's tables ask of them now. It is all public, so a device that is passed round may be told."""

from collections.abc import Iterator, Sequence
from typing import get_args

from events.people.caller import Caller
from events.people.devices import is_about_the_caller
from events.people.roster import Request
from service.context import Context
from service.model.calls import Call, Kind, calls_at
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.play.devices import draft_at
from service.play.idleness import is_dormant
from service.slices import in_slices


def calls_on(ctx: Context, caller: Caller, tables: Sequence[StoredTable]) -> list[Call]:
    def order(call: Call) -> tuple[int, bool, int, str]:
        deadline = call.stored.table.next_deadline
        return get_args(Kind).index(call.kind), not deadline, deadline[0] if deadline else 0, call.stored.id

    calls = (call for stored in in_slices(tables) for call in calls_at(stored))
    own = (call for call in calls if caller.is_among(call.token_hashes))
    return sorted((call for call in own if call.dispute or not is_dormant(ctx, call.stored)), key=order)


def requests_about(ctx: Context, caller: Caller, places: Sequence[Place]) -> Iterator[tuple[Place, Request]]:
    """Where someone asks to be let in as the caller."""
    for place in places:
        draft = draft_at(ctx, place, caller)
        for request in place.roster.waiting(draft.now):
            if is_about_the_caller(draft, request) and request.device not in draft.devices:
                yield place, request
