"""A dispute as it is stored. Add fields with defaults, never rename one. Words are None once erased."""

from collections.abc import Mapping
from typing import Literal

import msgspec
from msgspec.structs import replace

from events.canonical import Json
from service.play.attestations import Office, Verdict

WORDS_LENGTH = 1000
DISPUTES_A_SEAT = 20
STATEMENTS_A_SEAT = 50
"""Over all of a table's disputes. A host without a seat has as many."""
REFUSALS_A_DISPUTE = 8
PROPOSALS_A_DISPUTE = 5

REASON, RULING = "reason", "ruling"
"""With the ids of its statements and proposals, these name a dispute's words."""
Eraser = Literal["author", "host", "operator", "import"]
"""An import leaves out the words that nobody vouches for."""


class Statement(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    at: int
    seat: int | None
    """None for the host or the operator."""
    text: str | None
    by: Office | None = None
    """Which of those two. Older statements do not say."""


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
    reason: str | None = None
    """Until it is set aside, this is the dispute's `ruling_reason`."""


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
    proposals: tuple[Proposal, ...] = ()
    """Those that were set aside, oldest first."""
    erased_by: dict[str, Eraser] = {}

    def with_proposal_set_aside(self) -> "Dispute":
        if not self.proposal:
            return self
        past = replace(self.proposal, reason=self.ruling_reason)
        erased_by = {past.id if which == RULING else which: by for which, by in self.erased_by.items()}
        return replace(
            self, proposal=None, proposals=(*self.proposals, past), ruling_reason=None, erased_by=erased_by
        )

    def without_words(self, erasers: Mapping[str, Eraser]) -> "Dispute":
        """Words that were gone already keep their first eraser."""
        return replace(
            self,
            reason=None if REASON in erasers else self.reason,
            ruling_reason=None if RULING in erasers else self.ruling_reason,
            statements=tuple(replace(s, text=None) if s.id in erasers else s for s in self.statements),
            proposals=tuple(replace(p, reason=None) if p.id in erasers else p for p in self.proposals),
            erased_by=self.erased_by | {which: erasers[which] for which in self.words if which in erasers},
        )

    @property
    def words(self) -> list[str]:
        """The names of those that can be read."""
        texts = [(REASON, self.reason), (RULING, self.ruling_reason)]
        texts += [(said.id, said.text) for said in self.statements]
        texts += [(past.id, past.reason) for past in self.proposals]
        return [which for which, text in texts if text is not None]
