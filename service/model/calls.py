"""What a table waits for from its people. The banner and the notices tell of it, and all of it is public."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from events.people import disputes
from service.model.stored_table import StoredTable

Kind = Literal["sand", "seated", "answer", "vote", "turn", "ruling"]
"""The most pressing first."""


class Call(NamedTuple):
    kind: Kind
    stored: StoredTable
    seat: int | None
    """None for the host."""
    about: str
    """It changes when something new is asked."""
    since: int
    dispute: str | None = None

    @property
    def token_hashes(self) -> tuple[str, ...]:
        roster = self.stored.roster
        return roster.hosts if self.seat is None else roster.players[self.seat].token_hashes


def is_ordinary_game(stored: StoredTable) -> bool:
    """Whether anyone can be kept waiting at this table, or want to hear how it went."""
    return bool(stored.table.nonces) and stored.roster.kind == "game"


def awaited_people(stored: StoredTable) -> list[int]:
    table = stored.table
    if table.is_halted or not is_ordinary_game(stored):
        return []
    return [seat for seat in table.waiting_for if not table.bots[seat]]


def prompted_at(stored: StoredTable, seat: int) -> int:
    return max(stored.history.events[stored.table.prompts[seat] - 1].at, stored.table.restored_at or 0)


def calls_at(stored: StoredTable) -> Iterator[Call]:
    table = stored.table
    for seat in awaited_people(stored):
        kind: Kind = "sand" if table.hourglass_deadline else "turn"
        yield Call(kind, stored, seat, table.prompt(seat), prompted_at(stored, seat))
    yield from calls_other_than_moves(stored)


def calls_other_than_moves(stored: StoredTable) -> Iterator[Call]:
    roster = stored.roster
    if roster.placement and stored.table.status == "open":
        for seat, player in enumerate(roster.players):
            if player.nonce is None:
                yield Call("seated", stored, seat, player.id, stored.history.events[0].at)
    if roster.people.proposals and stored.table.status == "playing":
        yield from _votes(stored)
    if roster.open_disputes:
        yield from _of_disputes(stored)


def _votes(stored: StoredTable) -> Iterator[Call]:
    """A pause or a stand-in bot needs no second vote, so nobody is asked about those."""
    people = stored.roster.people
    for proposal in (*people.proposed("abandon"), *people.proposed("device")):
        if proposal.agreed_at is None or not proposal.said(True):
            continue
        for seat, member in enumerate(people.seats):
            is_out = member.bot or member.left or seat in stored.table.resigned
            if not (is_out or member.id in proposal.answers or member.id in proposal.members):
                yield Call("vote", stored, seat, proposal.id, proposal.agreed_at)


def _of_disputes(stored: StoredTable) -> Iterator[Call]:
    people = stored.roster.people
    for dispute in people.disputes.values():
        if proposal := disputes.proposal_in(people, dispute.id):
            for seat in disputes.awaited(people, proposal):
                if people.seats[seat].id not in proposal.answers:
                    since = proposal.agreed_at or dispute.at
                    yield Call("answer", stored, seat, proposal.id, since, dispute.id)
        if not dispute.ruling:
            yield Call("ruling", stored, None, dispute.id, dispute.at, dispute.id)
