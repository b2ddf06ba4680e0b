"""Raising a dispute, and adding statements to it."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.refusal import N_
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import (
    DISPUTES_A_SEAT,
    REFUSALS_A_DISPUTE,
    STATEMENTS_A_SEAT,
    WORDS_LENGTH,
    Dispute,
    Statement,
)
from service.audit.disputes.parties import office_of
from service.audit.disputes.step import Step
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Malformed, TooMany
from service.model.stored_table import StoredTable
from service.model.validation import checked_text
from service.play import refusal_log
from service.play.attestations import Refused, attest
from service.play.views import history_at
from service.store.tables import Change


def grounds(
    ctx: Context,
    stored: StoredTable,
    caller: Caller,
    player: str | None,
    seq: int | None,
    refusal: str | None,
) -> tuple[int, list[Refused]]:
    """The event that a dispute would be about, and the refused moves that it would disclose."""
    seat = caller.seat_as(stored.roster, player)
    case_store.must_be_played_here(stored)
    chosen = [refusal_log.own(ctx, stored, caller, player, refusal)] if refusal else []
    if seq is None and not chosen:
        raise Malformed(N_("Say which event or refused move is disputed."))
    if seq is None:
        seq = Step.behind(stored.history, chosen[0]).first.seq
    step = Step.of(history_at(stored, seq), seq)
    if step.ran_out and step.mover is not None and (step.mover == seat or stored.table.has_ended):
        tried = refusal_log.of_seat(ctx, stored, step.mover)
        related = [one for one in tried if step.answered_by(one) and one not in chosen]
        chosen += sorted(related, key=lambda one: abs(one.arrived - (step.deadline or 0)))
    shown = [refusal_log.disclosed(stored, one) for one in chosen[:REFUSALS_A_DISPUTE]]
    # A reversal names an expiry by its first event, and so must the ruling behind it.
    return step.first.seq if step.is_expiry else seq, sorted(shown, key=lambda one: one.arrived)


def dispute(
    ctx: Context,
    table_id: str,
    caller: Caller,
    player: str | None,
    seq: int | None,
    reason: str,
    refusal: str | None = None,
) -> Case:
    """Disputes an event, or one of the player's own refused moves. Sent twice, it is one dispute."""
    reason, dispute_id = checked_text(reason, WORDS_LENGTH), new_id(8)

    def decide(stored: StoredTable) -> Change | None:
        nonlocal dispute_id
        about, evidence = grounds(ctx, stored, caller, player, seq, refusal)
        seat, known = caller.seat_as(stored.roster, player), case_store.cases(ctx, stored)
        signed = tuple(attest(ctx, stored, one) for one in evidence)
        for other in (case.dispute for case in known if not case.ruling):
            if (other.seat, other.seq, other.reason, other.attestations) == (seat, about, reason, signed):
                dispute_id = other.id
                return None
        must_have_room(known, seat)
        raised = Dispute(dispute_id, about, ctx.clock.now(), seat, reason, signed)
        return case_store.change(ctx, stored, known, raised)

    stored = ctx.store.change(table_id, decide)
    return case_store.find(ctx, stored, dispute_id)


def must_have_room(known: Sequence[Case], seat: int | None) -> None:
    if sum(case.dispute.seat == seat for case in known) >= DISPUTES_A_SEAT:
        raise TooMany(
            N_("Each player can raise at most %(limit)s disputes in a game."), limit=DISPUTES_A_SEAT
        )


def add_statement(
    ctx: Context,
    table_id: str,
    caller: Caller,
    player: str | None,
    dispute_id: str,
    text: str,
    *,
    once: bool = False,
) -> Case:
    """By a player, or with no `player` by the host. With `once`, an author's latest is not added again."""
    text = checked_text(text, WORDS_LENGTH)

    def decide(stored: StoredTable) -> Change | None:
        roster, known = stored.roster, case_store.cases(ctx, stored)
        seat = None if player is None and caller.hosts(roster) else caller.seat_as(roster, player)
        case_store.must_be_played_here(stored)
        case = case_store.among(known, dispute_id)
        by = office_of(roster, caller) if seat is None else None
        own = [said.text for said in case.dispute.statements if (said.seat, said.by) == (seat, by)]
        if once and own[-1:] == [text]:
            return None
        case_store.must_be_open(case)
        if sum(said.seat == seat for each in known for said in each.dispute.statements) >= STATEMENTS_A_SEAT:
            raise TooMany(
                N_("Each player can add at most %(limit)s statements in a game."), limit=STATEMENTS_A_SEAT
            )
        statements = (*case.dispute.statements, Statement(new_id(8), ctx.clock.now(), seat, text, by))
        return case_store.change(ctx, stored, known, replace(case.dispute, statements=statements))

    return case_store.find(ctx, ctx.store.change(table_id, decide), dispute_id)
