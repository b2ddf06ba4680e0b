"""The moments round a disputed step, to the millisecond."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from events.record.report import Wording
from events.refusal import N_
from service.audit.disputes.step import Step, deadline_of
from service.play.attestations import Refused
from service.slices import in_slices


@dataclass(frozen=True)
class Moment:
    at: int
    kind: str
    """In the API: previous, start, missed, restart, deadline, stored, clicked, arrived, refused, reversed."""
    words: Wording


def zero(step: Step) -> int:
    """The time that the others are counted from."""
    return step.deadline or step.first.at


def timeline(step: Step, refusals: Sequence[Refused], names: Sequence[str]) -> list[Moment]:
    moments = [*_lead_up(step, names), Moment(step.first.at, "stored", _stored(step, names))]
    for refused in refusals:
        name = names[refused.seat]
        if refused.clicked is not None:
            claim = Wording(N_("%(name)s clicks, according to their own browser."), name=name)
            moments.append(Moment(refused.clicked, "clicked", claim))
        arrival = Wording(N_("A move by %(name)s reaches the server."), name=name)
        moments.append(Moment(refused.arrived, "arrived", arrival))
        moments.append(Moment(refused.at, "refused", Wording(N_("The server refuses it."))))
    if reversal := step.reversal:
        moments.append(
            Moment(reversal.at, "reversed", Wording(N_("After a ruling, the lost bandit is given back.")))
        )
    return sorted(moments, key=lambda moment: moment.at)


def _lead_up(step: Step, names: Sequence[str]) -> list[Moment]:
    if step.timer and step.deadline:
        return [*reversed(list(_timer_backwards(step, names))), _deadline(step.deadline)]
    if step.number == 1:
        return []
    previous = Step(step.history, step.number - 1).first.at
    return [Moment(previous, "previous", Wording(N_("The step before this one is stored.")))]


def _deadline(at: int) -> Moment:
    return Moment(at, "deadline", Wording(N_("The deadline.")))


_INTERRUPTIONS = {
    "TimeGivenBack": N_("The server was down, so the time that was lost is given back."),
    "TablePaused": N_("The game is paused."),
    "TableResumed": N_("The pause ends, and the time runs again."),
}


def _timer_backwards(step: Step, names: Sequence[str]) -> Iterator[Moment]:
    assert step.timer
    for number in in_slices(range(step.number - 1, 1, -1)):
        earlier = Step(step.history, number)
        if deadline_of(earlier.before, step.timer) == deadline_of(earlier.after, step.timer):
            continue
        event = earlier.first
        if event.type == "TimerRestarted":
            yield Moment(event.at, "restart", Wording(N_("The server is back, and the timer starts again.")))
            missed = Wording(N_("A deadline passes while the server is down. It does not count."))
            yield Moment(event.data["missed"], "missed", missed)
            continue
        if event.type in _INTERRUPTIONS:
            yield Moment(event.at, "restart", Wording(_INTERRUPTIONS[event.type]))
            continue
        if step.timer == "hourglass" and event.seat is not None:
            words = Wording(N_("%(name)s turns the hourglass."), name=names[event.seat])
        else:
            words = Wording(N_("The turn clock starts."))
        yield Moment(event.at, "start", words)
        return


def _stored(step: Step, names: Sequence[str]) -> Wording:
    if step.ran_out:
        return Wording(N_("The server records that the time has run out."))
    if "move" in step.first.data and step.mover is not None:
        return Wording(N_("The move by %(name)s is stored."), name=names[step.mover])
    return Wording(N_("This step is stored."))
