"""A dispute with its words, as pages, the API and a record have it. Words are None once erased."""

import msgspec
from msgspec.structs import replace

from events.canonical import Json
from events.people.disputes import REASON, RULING
from events.people.state import Eraser, Office, Verdict
from service.model.validation import checked_text

WORDS_LENGTH = 1000
REFUSALS_A_DISPUTE = 8


def checked_words(text: str) -> str:
    return checked_text(text, WORDS_LENGTH)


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

    @property
    def is_contested(self) -> bool:
        """Whether anyone has objected to a ruling that was proposed, now or earlier."""
        return any(one.objected for one in self.with_proposal_set_aside().proposals)

    @property
    def words(self) -> list[str]:
        """The names of the texts that have not been erased."""
        texts = [(REASON, self.reason), (RULING, self.ruling_reason)]
        texts += [(said.id, said.text) for said in self.statements]
        texts += [(past.id, past.reason) for past in self.proposals]
        return [which for which, text in texts if text is not None]
