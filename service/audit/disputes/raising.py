"""Raising a dispute: what it is about, and the refused moves that it discloses."""

from events.canonical import canonical
from events.errors import Malformed
from events.people import disputes
from events.people.caller import Caller
from events.people.draft import Draft
from events.refusal import N_
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import REFUSALS_A_DISPUTE, checked_words
from service.audit.disputes.step import Step
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.play import people, refusal_log
from service.play.attestations import Refused, attest, genuine
from service.play.views import history_at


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
    disputes.must_be_played_here(people.draft_of(ctx, stored, caller))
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
    """Disputes an event, or one of the player's own refused moves."""
    reason, dispute_id = checked_words(reason), ""

    def raise_dispute(draft: Draft) -> None:
        nonlocal dispute_id
        stored = StoredTable(table_id, draft.history, draft.roster)
        about, evidence = grounds(ctx, stored, caller, player, seq, refusal)
        signed = [attest(ctx, stored, one) for one in evidence]
        refusals = [one for one in genuine(ctx, stored, signed) if isinstance(one, Refused)]
        new = case_store.about(Step.of(stored.history, about), refusals, new_id(8), about, draft.now)
        if (dispute_id := disputes.raise_dispute(draft, player, new, reason)) == new.id:
            draft.words[disputes.text_id(new.id, case_store.EVIDENCE)] = canonical(signed).decode()

    stored = people.act(ctx, table_id, caller, raise_dispute)
    return case_store.find(ctx, stored, dispute_id)


def annul(ctx: Context, table_id: str, caller: Caller, reason: str) -> Case:
    stored = people.act(ctx, table_id, caller, disputes.annul, checked_words(reason))
    asked = disputes.question_of_annulment(stored.roster.people)
    assert asked
    return case_store.find(ctx, stored, asked.id)
