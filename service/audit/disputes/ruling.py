"""Rulings and annulments. Nobody rules in their own favour unless the other people at the table agree."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import ReverseExpiry
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import PROPOSALS_A_DISPUTE, WORDS_LENGTH, Dispute, Proposal
from service.audit.disputes.parties import must_agree, office_of, own_seats
from service.audit.disputes.precedents import must_not_overturn, question_of_annulment
from service.audit.disputes.raising import must_have_room
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Forbidden, Malformed, TooMany
from service.model.stored_table import StoredTable
from service.model.validation import checked_text
from service.play.attestations import Ruling, Verdict, attest
from service.play.commands import perform
from service.store.tables import Change


def rule(
    ctx: Context,
    table_id: str,
    caller: Caller,
    dispute_id: str,
    verdict: Verdict,
    reason: str,
    annuls: bool = False,
) -> Case:
    """Rules, or proposes the ruling if it needs the other players' agreement."""
    reason = checked_text(reason, WORDS_LENGTH)

    def decide(stored: StoredTable, now: int) -> Change:
        caller.must_host(stored.roster)
        case_store.must_be_played_here(stored)
        known = case_store.cases(ctx, stored)
        case = case_store.among(known, dispute_id)
        case_store.must_be_open(case)
        # Yes to "Should the game be annulled?" cannot leave it standing.
        says_yes = case.asks_to_annul and verdict == "upheld" and not stored.roster.annulled
        proposal = _proposal(stored, caller, case.dispute, verdict, annuls or says_yes)
        must_not_overturn(known, case, verdict)
        return _settled(ctx, stored, known, _proposed(case.dispute, proposal, reason), now)

    return case_store.find(ctx, perform(ctx, table_id, decide), dispute_id)


def annul(ctx: Context, table_id: str, caller: Caller, reason: str) -> Case:
    """Labels an ended game annulled when no dispute calls for it: the host raises one, and upholds it.

    The question is asked once: while it is open, this answers it again.
    """
    reason, dispute_id = checked_text(reason, WORDS_LENGTH), ""

    def decide(stored: StoredTable, now: int) -> Change:
        nonlocal dispute_id
        caller.must_host(stored.roster)
        case_store.must_be_played_here(stored)
        known = case_store.cases(ctx, stored)
        asked = question_of_annulment(known)
        raised = asked.dispute if asked else Dispute(new_id(8), stored.history.last.seq, now, None, None)
        proposal, dispute_id = _proposal(stored, caller, raised, "upheld", annuls=True), raised.id
        if asked:
            case_store.must_be_open(asked)
        else:
            must_have_room(known, None)
        return _settled(ctx, stored, known, _proposed(raised, proposal, reason), now)

    stored = perform(ctx, table_id, decide)
    return case_store.find(ctx, stored, dispute_id)


def answer_proposal(
    ctx: Context,
    table_id: str,
    caller: Caller,
    player: str | None,
    dispute_id: str,
    proposal_id: str,
    agrees: bool,
) -> Case:
    """The last agreement makes the ruling. An answer names its proposal, since the host can make another."""

    def decide(stored: StoredTable, now: int) -> Change:
        seat, known = caller.seat_as(stored.roster, player), case_store.cases(ctx, stored)
        case = case_store.among(known, dispute_id)
        case_store.must_be_open(case)
        proposal = case.dispute.proposal
        if proposal is None or proposal.id != proposal_id:
            raise Conflict(N_("That is not the ruling that is proposed now. Read it again."))
        if seat not in proposal.needs:
            raise Forbidden(N_("It is the other players who must agree to this ruling."))
        if agrees:
            must_not_overturn(known, case, proposal.verdict)
        agreed, objected = set(proposal.agreed) - {seat}, set(proposal.objected) - {seat}
        (agreed if agrees else objected).add(seat)
        proposal = replace(proposal, agreed=tuple(sorted(agreed)), objected=tuple(sorted(objected)))
        return _settled(ctx, stored, known, replace(case.dispute, proposal=proposal), now)

    return case_store.find(ctx, perform(ctx, table_id, decide), dispute_id)


def _proposal(
    stored: StoredTable, caller: Caller, dispute: Dispute, verdict: Verdict, annuls: bool
) -> Proposal:
    roster = stored.roster
    if annuls and verdict != "upheld":
        raise Malformed(N_("Only a dispute that is upheld can annul the game."))
    if annuls and not stored.table.has_ended:
        raise Conflict(N_("Only a game that has ended can be annulled."))
    if annuls and roster.annulled:
        raise Conflict(N_("This game is annulled already."))
    seats, needs = tuple(own_seats(roster, caller)), must_agree(stored, caller, dispute, verdict, annuls)
    return Proposal(new_id(8), verdict, annuls, office_of(roster, caller), seats, needs)


def _proposed(dispute: Dispute, proposal: Proposal, reason: str) -> Dispute:
    """The proposal before it stays on record. The same one, made again, keeps its answers."""
    was = dispute.proposal
    if was and (replace(was, id=proposal.id, agreed=(), objected=()), dispute.ruling_reason) == (
        proposal,
        reason,
    ):
        return dispute
    dispute = dispute.with_proposal_set_aside()
    if proposal.needs and len(dispute.proposals) >= PROPOSALS_A_DISPUTE:
        raise TooMany(
            N_("At most %(limit)s rulings can be proposed in one dispute."), limit=PROPOSALS_A_DISPUTE
        )
    return replace(dispute, proposal=proposal, ruling_reason=reason)


def _settled(ctx: Context, stored: StoredTable, known: Sequence[Case], dispute: Dispute, now: int) -> Change:
    """The dispute with its proposal, or once all have agreed with the ruling and what that gives back."""
    proposal, table = dispute.proposal, stored.table
    assert proposal
    if proposal.agreed != proposal.needs:
        return case_store.change(ctx, stored, known, dispute)
    ruling = Ruling(
        at=now,
        seq=dispute.seq,
        verdict=proposal.verdict,
        annuls=proposal.annuls,
        dispute=dispute.id,
        disputer=dispute.seat,
        by=proposal.by,
        seats=proposal.seats,
        agreed=proposal.agreed,
        evidence=tuple(one.signature for one in Case.of(ctx, stored, dispute).refusals),
    )
    signed = attest(ctx, stored, ruling)
    reverses = proposal.verdict == "upheld" and table.status == "playing" and dispute.seq in table.expiries
    events = stored.history.step(ReverseExpiry(dispute.seq), now) if reverses else []
    ruled = replace(dispute, attestations=(*dispute.attestations, signed), proposal=None)
    return case_store.change(ctx, stored, known, ruled, events)
