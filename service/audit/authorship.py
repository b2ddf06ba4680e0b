"""Who made a disputed move. It tells that there is a signature, and never the signature itself."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from events.errors import Damaged
from events.record.admissions import Admitted, admissions
from events.record.authors import Author, SignedMove, authors
from events.record.narrator import Narrator
from events.record.report import Wording
from service.audit.disputes.step import Step
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import signed_moves
from service.play.recorded_people import people_log
from service.slices import in_slices

Kind = Literal["joined", "device", "reissued", "unsigned", "bot", "clock"]


@dataclass(frozen=True)
class MadeBy:
    kind: Kind
    seat: int
    public_key: str | None
    seat_signs: bool
    since: Step | None
    """A further device's first move."""
    reissued: Step | None
    """Where the seat's link was reissued."""
    admitted: tuple[Wording, ...] = ()
    """The story of each device that others had let in, and that could have made the move."""


class Authorship:
    """Reads a table's signatures once, however many moves are asked about."""

    def __init__(self, ctx: Context, stored: StoredTable) -> None:
        self._ctx, self._stored = ctx, stored

    def of(self, seq: int) -> MadeBy | None:
        """None unless that event's step is a move."""
        history = self._stored.history
        author = self._by_step.get(history.events[seq - 1].step)
        if author is None:
            return None
        if author.public_key and not self._fits(author):
            author = replace(author, kind="unsigned", public_key=None, since=None)
        since, reissued = (
            Step(history, one.step) if one else None for one in (author.since, author.reissued)
        )
        kind: Kind = "reissued" if reissued else author.kind
        in_doubt = author.kind in ("device", "unsigned")
        could = (one for one in self._admitted if in_doubt and one.could_make(author.seat, author.move.seq))
        admitted = tuple(Wording.joined(one.sentences) for one in could)
        return MadeBy(kind, author.seat, author.public_key, author.seat_signs, since, reissued, admitted)

    @cached_property
    def _admitted(self) -> list[Admitted]:
        with suppress(Damaged):
            narrator = Narrator(self._stored.history.events, self._stored.roster.names)
            return admissions(people_log(self._ctx, self._stored), narrator)
        return []

    @cached_property
    def _signed(self) -> dict[int, SignedMove]:
        with suppress(Damaged):  # The audit reports that.
            return signed_moves.by_event(self._ctx, self._stored.id)
        return {}

    @cached_property
    def _by_step(self) -> dict[int, Author]:
        return {one.move.step: one for one in authors(in_slices(self._stored.history.events), self._signed)}

    def _fits(self, author: Author) -> bool:
        history, move, entry = self._stored.history, author.move, self._signed[author.move.seq]
        before = history.positions[move.step - 2]
        if not before.prompts[author.seat] <= entry.seq < move.seq:
            return False
        return entry.fits(history.id, history.events[entry.seq - 1], move, before.nonces[author.seat])
