"""What people and the engine have added to a game. A request reads each once, for all its positions."""

from dataclasses import dataclass
from functools import cached_property

from events.people.caller import Caller
from service.audit import disputes
from service.http.context import current
from service.model.stored_table import StoredTable
from service.review.notes.note import Note
from service.review.notes.note_store import NOTES
from service.review.variations.playing import variations_for
from service.review.variations.variation import Variation
from viewer.http.positions import revision_of
from viewer.studio.findings import Findings, findings_of


@dataclass(frozen=True)
class Commentary:
    """Only what the caller may read. Whatever is added here belongs in `revision` too."""

    stored: StoredTable
    caller: Caller

    @cached_property
    def notes(self) -> list[Note]:
        return NOTES.visible(current(), self.stored, self.caller)

    @cached_property
    def variations(self) -> list[Variation]:
        return variations_for(current(), self.stored, self.caller)

    @cached_property
    def findings(self) -> Findings:
        return findings_of(self.stored)

    @cached_property
    def cases(self) -> list[disputes.Case]:
        return disputes.cases(current(), self.stored) if self.stored.roster.disputed else []

    @cached_property
    def revision(self) -> str:
        """Blank while nothing may be cached: a running game has secrets, and a running analysis moves on."""
        stored = self.stored
        if not stored.table.has_ended or (status := self.findings.analysis.status) == "running":
            return ""
        game = stored.history.last.hash, stored.roster, self.caller
        return revision_of(game, self.notes, self.variations, status, [case.dispute for case in self.cases])
