"""A table's disputes with their words, and what their signed parts say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from events.canonical import Json, canonical
from events.errors import Damaged
from events.people import disputes, state
from events.people.disputes import REASON, RULING, text_id
from events.people.roster import Roster
from events.refusal import N_
from service.audit.disputes.dispute_types import Dispute, Proposal, Statement
from service.audit.disputes.step import Step
from service.context import Context
from service.model.stored_table import StoredTable
from service.play.attestations import Refused, Ruling, genuine
from service.play.people import SIGNED_RULING, words_of
from service.slices import in_slices
from service.store.errors import StoreRefusal

EVIDENCE = "+evidence"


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
        if (held := stored.roster.people.disputes.get(dispute.id)) and not stored.roster.imported:
            signatures = tuple(one.signature for one in refusals)
            is_whole &= (held.evidence, bool(held.ruling)) == (signatures, bool(ruling))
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


def all_of(ctx: Context, table_id: str, roster: Roster) -> list[Dispute]:
    """Oldest first."""
    try:
        words = words_of(ctx, table_id).all() if roster.people.disputes else {}
        return [_with_words(roster, one, words) for one in in_slices(roster.people.disputes.values())]
    except (msgspec.DecodeError, UnicodeError, StoreRefusal) as error:
        raise Damaged(N_("This table's stored disputes cannot be read.")) from error


def cases(ctx: Context, stored: StoredTable) -> list[Case]:
    known = (one for one in all_of(ctx, stored.id, stored.roster) if one.seq <= stored.history.last.seq)
    return [Case.of(ctx, stored, dispute) for dispute in in_slices(known)]


def find(ctx: Context, stored: StoredTable, dispute_id: str) -> Case:
    disputes.find(stored.roster.people, dispute_id)
    return next(case for case in cases(ctx, stored) if case.dispute.id == dispute_id)


def about(step: Step, refusals: Sequence[Refused], dispute_id: str, seq: int, at: int) -> state.Dispute:
    """What the rules need to know of a complaint."""
    attempts, evidence = tuple(one.arrived for one in refusals), tuple(one.signature for one in refusals)
    timed_out = step.mover if step.ran_out else None
    return state.Dispute(
        dispute_id, seq, at, None, step.number, timed_out, step.is_expiry, attempts, evidence
    )


def _with_words(roster: Roster, dispute: state.Dispute, words: Mapping[str, str]) -> Dispute:
    def said(which: str) -> str | None:
        return words.get(text_id(dispute.id, which))

    def by_seats(proposal: state.Proposal) -> Proposal:
        terms = proposal.terms
        assert terms
        agreed, objected = (tuple(roster.seats_of(proposal.said(agrees))) for agrees in (True, False))
        is_open = proposal.id in roster.people.proposals
        needs = sorted({*agreed, *disputes.awaited(roster.people, proposal)}) if is_open else terms.needs
        made = proposal.id, terms.verdict, terms.annuls, terms.by, terms.seats, tuple(needs), agreed, objected
        return Proposal(*made, None if is_open else said(proposal.id))

    proposed = disputes.proposal_in(roster.people, dispute.id)
    ruling = next((one.id for one in (dispute.ruling, proposed) if one), RULING)
    # A ruling that came after the table was read waits for the next reading.
    signed = said(EVIDENCE), dispute.ruling and said(SIGNED_RULING)
    return Dispute(
        dispute.id,
        dispute.seq,
        dispute.at,
        dispute.seat,
        said(REASON),
        tuple(one for text in signed if text for one in msgspec.json.decode(text, type=list[Json])),
        tuple(Statement(one.id, one.at, one.seat, said(one.id), one.by) for one in dispute.statements),
        said(ruling),
        by_seats(proposed) if proposed else None,
        tuple(map(by_seats, dispute.set_aside)),
        {RULING if which == ruling else which: by for which, by in dispute.erased_by.items()},
    )


def to_stored(roster: Roster, case: Case) -> tuple[state.Dispute, dict[str, str | None]]:
    """Splits an imported or migrated dispute into what the people's events hold, and its texts."""
    dispute, ruling, seats = case.dispute, case.ruling, roster.people.seats

    def author(seat: int | None, office: state.Office | None) -> str:
        return (
            seats[seat].id if seat is not None else roster.people.host if office == "host" else office or ""
        )

    texts = {REASON: dispute.reason, RULING: dispute.ruling_reason}
    texts |= {one.id: one.text for one in dispute.statements} | {p.id: p.reason for p in dispute.proposals}
    authors = {REASON: author(dispute.seat, None), RULING: author(None, ruling.by if ruling else None)}
    authors |= {one.id: author(one.seat, one.by) for one in dispute.statements}
    authors |= {one.id: author(None, one.by) for one in dispute.proposals}
    made = ruling and Proposal(
        RULING, ruling.verdict, ruling.annuls, ruling.by, ruling.seats, (), ruling.agreed
    )
    held = replace(
        about(case.step, case.refusals, dispute.id, dispute.seq, dispute.at),
        seat=dispute.seat,
        statements=tuple(state.Statement(one.id, one.at, one.seat, one.by) for one in dispute.statements),
        set_aside=tuple(_by_members(roster, dispute.id, one) for one in dispute.proposals),
        ruling=made and _by_members(roster, dispute.id, made),
        authors=authors,
        erased_by=dispute.erased_by,
    )
    texts[EVIDENCE] = canonical(dispute.attestations).decode()
    return held, {text_id(dispute.id, which): text for which, text in texts.items()}


def _by_members(roster: Roster, dispute_id: str, one: Proposal) -> state.Proposal:
    answering = {roster.players[seat].id: seat in one.agreed for seat in (*one.agreed, *one.objected)}
    answers = {member: state.Answer(agrees, member) for member, agrees in answering.items()}
    terms = state.Terms(dispute_id, one.verdict, one.annuls, one.by, one.seats, one.needs)
    return state.Proposal(one.id, "ruling", terms=terms, answers=answers)
