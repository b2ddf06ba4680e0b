"""Rulings and annulments. Nobody rules in their own favour unless the other people at the table agree."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import ReverseExpiry
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import WORDS_LENGTH, Dispute, Proposal
from service.audit.disputes.raising import must_have_room
from service.audit.disputes.step import Step
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Forbidden, Malformed
from service.model.roster import Roster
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
        proposal = _proposal(stored, caller, case.dispute, verdict, annuls)
        proposed = replace(case.dispute, proposal=proposal, ruling_reason=reason)
        return _settled(ctx, stored, known, proposed, now)

    return case_store.find(ctx, perform(ctx, table_id, decide), dispute_id)


def annul(ctx: Context, table_id: str, caller: Caller, reason: str) -> Case:
    """Labels an ended game annulled when no dispute calls for it: the host raises one, and upholds it."""
    reason, dispute_id = checked_text(reason, WORDS_LENGTH), new_id(8)

    def decide(stored: StoredTable, now: int) -> Change:
        caller.must_host(stored.roster)
        case_store.must_be_played_here(stored)
        known = case_store.cases(ctx, stored)
        must_have_room(known, None)
        raised = Dispute(dispute_id, stored.history.last.seq, now, None, None, ruling_reason=reason)
        proposal = _proposal(stored, caller, raised, "upheld", annuls=True)
        return _settled(ctx, stored, known, replace(raised, proposal=proposal), now)

    return case_store.find(ctx, perform(ctx, table_id, decide), dispute_id)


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
        agreed, objected = set(proposal.agreed) - {seat}, set(proposal.objected) - {seat}
        (agreed if agrees else objected).add(seat)
        proposal = replace(proposal, agreed=tuple(sorted(agreed)), objected=tuple(sorted(objected)))
        return _settled(ctx, stored, known, replace(case.dispute, proposal=proposal), now)

    return case_store.find(ctx, perform(ctx, table_id, decide), dispute_id)


def own_seats(roster: Roster, caller: Caller) -> list[int]:
    """The seats of whoever rules. A host's are also those held on their other devices."""
    token_hashes = caller.token_hashes + (roster.hosts if caller.is_among(roster.hosts) else ())
    return Caller(token_hashes).seats(roster)


def must_agree(
    stored: StoredTable, caller: Caller, dispute: Dispute, verdict: Verdict, annuls: bool = False
) -> tuple[int, ...]:
    """The seats whose agreement this ruling needs. A person keeps their say while a bot plays for them."""
    own, result = set(own_seats(stored.roster, caller)), stored.table.result
    if verdict == "rejected":
        in_favour = dispute.seat is not None and dispute.seat not in own
    else:
        step = Step.of(stored.history, dispute.seq)
        gives_up_the_win = bool(result and result.winners and own.issuperset(result.winners))
        in_favour = (
            dispute.seat in own or (step.is_expiry and step.mover in own) or (annuls and not gives_up_the_win)
        )
    people = (seat for seat, player in enumerate(stored.roster.players) if not player.bot)
    return tuple(seat for seat in people if seat not in own) if own and in_favour else ()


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
    return Proposal(
        new_id(8), verdict, annuls, "host" if caller.is_among(roster.hosts) else "operator", seats, needs
    )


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
