"""What someone's tables ask of them now. It is all public, so a device that is passed round may be told."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, get_args

from cachetools import LRUCache, cached

from service.audit import disputes
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Damaged
from service.model.notice_times import awaited_people
from service.model.stored_table import StoredTable
from service.play.idleness import is_dormant
from service.slices import in_slices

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


@dataclass(frozen=True)
class _OpenDispute:
    id: str
    proposal: str = ""
    unanswered: frozenset[int] = frozenset()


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
    for dispute in _open_disputes(ctx, stored) if stored.roster.open_disputes else ():
        if asked := dispute.unanswered.intersection(held):
            yield Call("answer", stored, min(asked), dispute.proposal, dispute.id)
        elif caller.is_among(stored.roster.hosts):
            yield Call("ruling", stored, None, dispute.id, dispute.id)


# Every change to a dispute also writes the roster.
@cached(LRUCache(1000), key=lambda ctx, stored: (stored.id, stored.roster_revision))
def _open_disputes(ctx: Context, stored: StoredTable) -> list[_OpenDispute]:
    found = []
    with suppress(Damaged):
        for dispute in (case.dispute for case in disputes.cases(ctx, stored) if not case.ruling):
            if proposal := dispute.proposal:
                unanswered = frozenset(proposal.needs).difference(proposal.agreed, proposal.objected)
                found.append(_OpenDispute(dispute.id, proposal.id, unanswered))
            else:
                found.append(_OpenDispute(dispute.id))
    return found
