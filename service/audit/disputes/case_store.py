"""Where a table's disputes are kept, and what their signed parts say."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from events.chain import Event
from events.refusal import N_
from service.audit.disputes.dispute_types import Dispute
from service.audit.disputes.step import Step
from service.context import Context
from service.model.errors import Conflict, Damaged, NotFound
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.play.attestations import Refused, Ruling, genuine
from service.slices import in_slices
from service.store import keys
from service.store.kinds import Value
from service.store.tables import Change


@dataclass(frozen=True)
class Case:
    """A dispute, and its genuine attestations. Findings and verdicts come only from those."""

    dispute: Dispute
    step: Step
    refusals: Sequence[Refused] = ()
    ruling: Ruling | None = None
    is_whole: bool = True
    """False if something in it is not what the server signed, or a refusal that was ruled on is gone."""

    @classmethod
    def of(cls, ctx: Context, stored: StoredTable, dispute: Dispute) -> "Case":
        signed = genuine(ctx, stored, dispute.attestations)
        refusals = sorted((one for one in signed if isinstance(one, Refused)), key=lambda one: one.arrived)
        rulings = (one for one in signed if isinstance(one, Ruling) and one.seq == dispute.seq)
        ruling = next((one for one in rulings if one.dispute in (None, dispute.id)), None)
        is_whole = len(dispute.attestations) == len(refusals) + bool(ruling)
        if ruling and ruling.dispute and set(ruling.evidence) != {one.signature for one in refusals}:
            is_whole = False
        if ruling and ruling.disputer not in (msgspec.UNSET, dispute.seat):
            is_whole = False
        return cls(dispute, Step.of(stored.history, dispute.seq), refusals, ruling, is_whole)

    @property
    def asks_to_annul(self) -> bool:
        return self.dispute.seat is None

    @property
    def annuls(self) -> bool:
        return bool(self.ruling and self.ruling.annuls)

    @property
    def status(self) -> str:
        return self.ruling.verdict if self.ruling else "open"


def all_of(ctx: Context, table_id: str) -> list[Dispute]:
    """Oldest first."""
    try:
        return kept(ctx, table_id).get() or []
    except msgspec.DecodeError as error:
        raise Damaged(N_("This table's stored disputes cannot be read.")) from error


def cases(ctx: Context, stored: StoredTable) -> list[Case]:
    # One that was stored after the table was read can be about an event that it does not have yet.
    known = (one for one in all_of(ctx, stored.id) if 1 <= one.seq <= stored.history.last.seq)
    return [Case.of(ctx, stored, dispute) for dispute in in_slices(known)]


def find(ctx: Context, stored: StoredTable, dispute_id: str) -> Case:
    return among(cases(ctx, stored), dispute_id)


def among(all_cases: Iterable[Case], dispute_id: str) -> Case:
    case = next((case for case in all_cases if case.dispute.id == dispute_id), None)
    if case is None:
        raise NotFound(N_("There is no such dispute at this table."))
    return case


def change(
    ctx: Context,
    stored: StoredTable,
    known: Sequence[Case],
    dispute: Dispute,
    events: Sequence[Event] = (),
) -> Change:
    """Stores a new or changed dispute. `known` must have been read after `sitting`.

    The roster is written too, so its revision tells of two changes that race.
    """
    by_id = {case.dispute.id: case for case in known} | {dispute.id: Case.of(ctx, stored, dispute)}
    after = list(by_id.values())
    write = kept(ctx, stored.id).put([case.dispute for case in after])
    return Change(events, summarised(stored.roster, after), [write])


def kept(ctx: Context, table_id: str) -> Value[list[Dispute]]:
    return ctx.beside.value(keys.disputes(table_id), list[Dispute])


def summarised(roster: Roster, all_cases: Sequence[Case]) -> Roster:
    return replace(
        roster,
        disputed=tuple(sorted({case.dispute.seq for case in all_cases})),
        open_disputes=0 if roster.imported else sum(case.ruling is None for case in all_cases),
        annulled=any(case.annuls for case in all_cases),
    )


def must_be_played_here(stored: StoredTable) -> None:
    if stored.roster.imported:
        raise Conflict(N_("This game was imported, so its disputes can only be read."))
    if not stored.table.nonces:
        raise Conflict(N_("The game has not started yet."))


def must_be_open(case: Case) -> None:
    if case.ruling:
        raise Conflict(N_("This dispute has been ruled on, and a ruling is final."))
