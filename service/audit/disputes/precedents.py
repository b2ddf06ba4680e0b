"""What earlier disputes mean for a later one. A ruling is final, however often the complaint is raised."""

from collections.abc import Sequence

from events.refusal import N_
from service.audit.disputes.case_store import Case
from service.audit.disputes.step import Step
from service.model.errors import Conflict
from service.play.attestations import Refused, Verdict


def related(known: Sequence[Case], case: Case) -> list[Case]:
    """The others about the same step, and those about annulling the whole game."""
    others = (other for other in known if other.dispute.id != case.dispute.id)
    return [other for other in others if other.step.number == case.step.number or other.asks_to_annul]


def precedent(
    known: Sequence[Case], seat: int | None, step: Step, refusals: Sequence[Refused]
) -> Case | None:
    """The ruled dispute that has settled this seat's complaint.

    It is the seat's own, or that of the player whose time ran out. So a rival cannot use up their hearing.
    """
    heard = {seat, step.mover} if step.ran_out else {seat}
    for case in known:
        if case.ruling and not case.asks_to_annul and case.dispute.seat in heard:
            same_step = case.step.number == step.number
            if same_step and (step.ran_out or _moves(case.refusals) == _moves(refusals)):
                return case
    return None


def question_of_annulment(known: Sequence[Case]) -> Case | None:
    """One that an older version let be upheld without annulling has answered nothing."""
    asked = [case for case in known if case.asks_to_annul and (case.annuls or case.status != "upheld")]
    return next((case for case in asked if case.ruling), asked[0] if asked else None)


def settled_by(known: Sequence[Case], case: Case) -> Case | None:
    """The ruled dispute whose verdict this open one must follow."""
    if not case.asks_to_annul:
        return precedent(known, case.dispute.seat, case.step, case.refusals)
    asked = question_of_annulment(known)
    return asked if asked and asked.ruling else None


def must_not_overturn(known: Sequence[Case], case: Case, verdict: Verdict) -> None:
    if (earlier := settled_by(known, case)) and earlier.status != verdict:
        raise Conflict(N_("The same complaint has had the opposite ruling, and a ruling is final."))


def _moves(refusals: Sequence[Refused]) -> set[tuple[int, int, int]]:
    # Not their signatures: a refusal is signed anew when the game's end lifts its secrecy.
    return {(one.seat, one.arrived, one.at) for one in refusals}
