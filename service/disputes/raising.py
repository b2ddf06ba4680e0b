"""Raising a dispute, adding statements to it, and erasing words from it."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.refusal import N_
from service import refusals
from service.attestations import Refused, attest
from service.caller import Caller, new_id
from service.disputes import shelf
from service.disputes.shelf import Case
from service.disputes.step import Step
from service.disputes.stored import (
    DISPUTES_A_SEAT,
    REFUSALS_A_DISPUTE,
    STATEMENTS_A_SEAT,
    WORDS_LENGTH,
    Dispute,
    Statement,
)
from service.problems import Forbidden, Malformed, NotFound, TooMany
from service.sitting import Sitting
from service.store.forgetting import forget_soon
from service.store.tables import Change
from service.timeglas import Timeglas
from service.views import history_at
from service.words import checked_text

REASON, RULING = "reason", "ruling"
"""With the ids of its statements, these name a dispute's words."""


def grounds(
    timeglas: Timeglas,
    sitting: Sitting,
    caller: Caller,
    player: str | None,
    seq: int | None,
    refusal: str | None,
) -> tuple[int, list[Refused]]:
    """The event that a dispute would be about, and the refused moves that it would disclose."""
    seat = caller.seat_as(sitting.roster, player)
    shelf.must_be_played_here(sitting)
    chosen = [refusals.own(timeglas, sitting, caller, player, refusal)] if refusal else []
    if seq is None and not chosen:
        raise Malformed(N_("Say which event or refused move is disputed."))
    if seq is None:
        seq = Step.behind(sitting.history, chosen[0]).first.seq
    step = Step.of(history_at(sitting, seq), seq)
    if step.ran_out and step.mover is not None and (step.mover == seat or sitting.table.has_ended):
        tried = refusals.of_seat(timeglas, sitting, step.mover)
        related = [one for one in tried if step.answered_by(one) and one not in chosen]
        chosen += sorted(related, key=lambda one: abs(one.arrived - (step.deadline or 0)))
    shown = [refusals.disclosed(sitting, one) for one in chosen[:REFUSALS_A_DISPUTE]]
    # A reversal names an expiry by its first event, and so must the ruling behind it.
    return step.first.seq if step.is_expiry else seq, sorted(shown, key=lambda one: one.arrived)


def dispute(
    timeglas: Timeglas,
    table_id: str,
    caller: Caller,
    player: str | None,
    seq: int | None,
    reason: str,
    refusal: str | None = None,
) -> Case:
    """Disputes an event, or one of the player's own refused moves. Sent twice, it is one dispute."""
    reason, dispute_id = checked_text(reason, WORDS_LENGTH), new_id(8)

    def decide(sitting: Sitting) -> Change | None:
        nonlocal dispute_id
        about, evidence = grounds(timeglas, sitting, caller, player, seq, refusal)
        seat, known = caller.seat_as(sitting.roster, player), shelf.cases(timeglas, sitting)
        signed = tuple(attest(timeglas, sitting, one) for one in evidence)
        for other in (case.dispute for case in known if not case.ruling):
            if (other.seat, other.seq, other.reason, other.attestations) == (seat, about, reason, signed):
                dispute_id = other.id
                return None
        must_have_room(known, seat)
        raised = Dispute(dispute_id, about, timeglas.clock.now(), seat, reason, signed)
        return shelf.change(timeglas, sitting, known, raised)

    sitting = timeglas.store.change(table_id, decide)
    return shelf.find(timeglas, sitting, dispute_id)


def must_have_room(known: Sequence[Case], seat: int | None) -> None:
    if sum(case.dispute.seat == seat for case in known) >= DISPUTES_A_SEAT:
        raise TooMany(
            N_("Each player can raise at most %(limit)s disputes in a game."), limit=DISPUTES_A_SEAT
        )


def add_statement(
    timeglas: Timeglas, table_id: str, caller: Caller, player: str | None, dispute_id: str, text: str
) -> Case:
    """By a player, or with no `player` by the host."""
    text = checked_text(text, WORDS_LENGTH)

    def decide(sitting: Sitting) -> Change:
        roster, known = sitting.roster, shelf.cases(timeglas, sitting)
        seat = None if player is None and caller.hosts(roster) else caller.seat_as(roster, player)
        shelf.must_be_played_here(sitting)
        case = shelf.among(known, dispute_id)
        shelf.must_be_open(case)
        if sum(said.seat == seat for each in known for said in each.dispute.statements) >= STATEMENTS_A_SEAT:
            raise TooMany(
                N_("Each player can add at most %(limit)s statements in a game."), limit=STATEMENTS_A_SEAT
            )
        statements = (*case.dispute.statements, Statement(new_id(8), timeglas.clock.now(), seat, text))
        return shelf.change(timeglas, sitting, known, replace(case.dispute, statements=statements))

    return shelf.find(timeglas, timeglas.store.change(table_id, decide), dispute_id)


def erase_words(timeglas: Timeglas, table_id: str, caller: Caller, dispute_id: str, which: str) -> Case:
    """`which` is REASON, RULING or a statement's id. What is signed stays."""

    def decide(sitting: Sitting) -> Change:
        known = shelf.cases(timeglas, sitting)
        was = shelf.among(known, dispute_id).dispute
        authors = {REASON: was.seat, RULING: None} | {said.id: said.seat for said in was.statements}
        if which not in authors:
            raise NotFound(N_("There are no such words in this dispute."))
        if not caller.hosts(sitting.roster) and authors[which] not in caller.seats(sitting.roster):
            raise Forbidden(N_("Only their author or the host can erase those words."))
        erased = replace(
            was,
            reason=None if which == REASON else was.reason,
            ruling_reason=None if which == RULING else was.ruling_reason,
            statements=tuple(
                replace(said, text=None) if said.id == which else said for said in was.statements
            ),
        )
        return shelf.change(timeglas, sitting, known, erased)

    sitting = timeglas.store.change(table_id, decide)
    forget_soon(timeglas.redis)
    return shelf.find(timeglas, sitting, dispute_id)
