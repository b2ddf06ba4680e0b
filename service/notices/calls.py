"""What someone's tables ask of them now. It is all public, so a device that is passed round may be told."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, get_args

from events.people import disputes
from events.people.caller import Caller
from events.people.devices import is_about_the_caller
from events.people.roster import Request
from service.context import Context
from service.model.notice_times import awaited_people
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.play.devices import draft_at
from service.play.idleness import is_dormant
from service.slices import in_slices
from service.store.holdings import asked_places

Kind = Literal["sand", "answer", "turn", "ruling"]
"""The most pressing first."""


@dataclass(frozen=True)
class Call:
    kind: Kind
    stored: StoredTable
    seat: int | None
    """None for a host."""
    about: str
    """It changes when something new is asked."""
    dispute: str | None = None


def calls_on(ctx: Context, caller: Caller, tables: Sequence[StoredTable]) -> list[Call]:
    def order(call: Call) -> tuple[int, bool, int, str]:
        deadline = call.stored.table.next_deadline
        return get_args(Kind).index(call.kind), not deadline, deadline[0] if deadline else 0, call.stored.id

    return sorted((call for stored in in_slices(tables) for call in _calls(ctx, caller, stored)), key=order)


def _calls(ctx: Context, caller: Caller, stored: StoredTable) -> Iterator[Call]:
    table, held = stored.table, caller.held_seats(stored.roster)
    seat = next((seat for seat in awaited_people(stored) if seat in held), None)
    if seat is not None and not is_dormant(ctx, stored):
        yield Call("sand" if table.hourglass_deadline else "turn", stored, seat, table.prompt(seat))
    people = stored.roster.people
    for dispute in people.disputes.values() if stored.roster.open_disputes else ():
        proposal = disputes.proposal_in(people, dispute.id)
        awaited = disputes.awaited(people, proposal) if proposal else ()
        if proposal and (
            asked := [s for s in awaited if s in held and people.seats[s].id not in proposal.answers]
        ):
            yield Call("answer", stored, asked[0], proposal.id, dispute.id)
        elif not dispute.ruling and caller.is_among(stored.roster.hosts):
            yield Call("ruling", stored, None, dispute.id, dispute.id)


def requests_about(ctx: Context, caller: Caller) -> Iterator[tuple[Place, Request]]:
    """Where someone asks to be let in as the caller."""
    for place in asked_places(ctx.tournaments, caller.token_hashes):
        draft = draft_at(ctx, place, caller)
        for request in place.roster.waiting(draft.now):
            if is_about_the_caller(draft, request) and request.device not in draft.devices:
                yield place, request
