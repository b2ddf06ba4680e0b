"""A dispute as it is stored. Add fields with defaults, never rename one. Words are None once erased."""

import msgspec

from events.canonical import Json
from service.play.attestations import Office, Verdict

WORDS_LENGTH = 1000
DISPUTES_A_SEAT = 20
STATEMENTS_A_SEAT = 50
"""Over all of a table's disputes. A host without a seat has as many."""
REFUSALS_A_DISPUTE = 8


class Statement(msgspec.Struct, frozen=True):
    id: str
    at: int
    seat: int | None
    """None for the host or the operator."""
    text: str | None


class Proposal(msgspec.Struct, frozen=True):
    """A ruling that is not signed yet. One in its maker's favour waits for the seats in `needs`."""

    id: str
    verdict: Verdict
    annuls: bool
    by: Office
    seats: tuple[int, ...]
    needs: tuple[int, ...]
    agreed: tuple[int, ...] = ()
    objected: tuple[int, ...] = ()


class Dispute(msgspec.Struct, frozen=True):
    id: str
    seq: int
    at: int
    seat: int | None
    """None when the host or the operator raised it, to annul the game."""
    reason: str | None
    attestations: tuple[Json, ...] = ()
    statements: tuple[Statement, ...] = ()
    ruling_reason: str | None = None
    proposal: Proposal | None = None
