"""What the evidence shows, in words. It follows from the chain and from signed refusals, and nothing else."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from events.errors import StalePrompt
from events.record.report import Translate, Wording
from events.refusal import N_
from events.table.history import History
from events.table.reducer import kind_of
from service.audit.disputes.step import Step
from service.play.attestations import Refused


@dataclass(frozen=True)
class Finding:
    kind: str
    """Part of the API: late, lost_race, overtaken, refused, no_attempt, sound or unsound."""
    headline: Wording
    details: Sequence[Wording] = ()
    ms: int | None = None
    """How long after the deadline the move arrived: negative if before it."""


class Reason(Wording):
    """A refusal's reason. An import's can be any text, so it is not trusted as a format."""

    def text(self, translate: Translate = str) -> str:
        # The values are numbers and the games' own terms, such as a place's name.
        values = {name: translate(str(value)) for name, value in self.values.items()}
        return re.sub(r"%\((\w+)\)s", lambda blank: values.get(blank[1], ""), translate(self.template))


def finding(step: Step, refusals: Sequence[Refused], names: Sequence[str], sound_until: int) -> Finding:
    """`refusals` are in the order of their arrival. `sound_until` is the last event that verifies."""
    if step.events[-1].seq > sound_until:
        return Finding("unsound", Wording(N_("The log fails its checks at or before this step.")))
    if not step.ran_out:
        if not refusals:
            return Finding("sound", _soundness(step, names), list(_margins(step)))
        return of_refusal(step.history, refusals[0], names)

    assert step.mover is not None
    tried = [one for one in refusals if one.seat == step.mover and step.answered_by(one)]
    overtaken = [one for one in tried if step.overtook(one)]
    if tried:
        # Of several, the first that would have been played.
        decisive = min(overtaken or tried[-1:], key=lambda one: _was_legal(step, one) is False)
        found = of_refusal(step.history, decisive, names)
        return Finding(found.kind, found.headline, [*found.details, _full_length(step)], found.ms)
    template = N_("The time ran out, and nothing in the evidence shows that %(name)s tried to move.")
    return Finding("no_attempt", Wording(template, name=names[step.mover]), [_full_length(step)])


def of_refusal(history: History, refused: Refused, names: Sequence[str]) -> Finding:
    step, name = Step.behind(history, refused), names[refused.seat]
    if refused.code != StalePrompt.code or not step.overtook(refused):
        return _by_the_rules(refused, name)
    legality = list(_legality(step, refused))
    if not step.ran_out or step.deadline is None or refused.seat not in step.before.waiting_for:
        ms = refused.arrived - step.first.at
        template = (
            N_("The move by %(name)s arrived %(ms)s ms after the game had moved on.")
            if ms >= 0
            else N_(
                "The move by %(name)s arrived %(ms)s ms before the game moved on, but the server did not "
                "store it in time."
            )
        )
        return Finding("overtaken", Wording(template, name=name, ms=abs(ms)), legality)

    ms = refused.arrived - step.deadline
    details = [*_claim(refused, step.deadline, name), *legality]
    if ms < 0:
        template = N_(
            "The move by %(name)s arrived %(ms)s ms before the deadline, but the server did not store "
            "it in time."
        )
        blame = Wording(N_("It was in time: the delay was the server's."))
        return Finding("lost_race", Wording(template, name=name, ms=-ms), [blame, *details], ms)
    template = (
        N_("The move by %(name)s arrived %(ms)s ms after the deadline.")
        if ms
        else N_("The move by %(name)s arrived on the very millisecond of the deadline, which is too late.")
    )
    return Finding("late", Wording(template, name=name, ms=ms), details, ms)


def _by_the_rules(refused: Refused, name: str) -> Finding:
    template = (
        N_("The move by %(name)s was refused under rule %(rule)s.")
        if refused.rule
        else N_("The move by %(name)s was refused.")
    )
    why = (
        Wording(N_("The reason is left out, since it could have given away a secret."))
        if refused.reason is None
        else Wording(N_("The server said: “%(reason)s”"), reason=_reason(refused))
    )
    return Finding("refused", Wording(template, name=name, rule=refused.rule), [why])


def _reason(refused: Refused) -> Reason:
    reason = Reason(refused.reason or "")
    reason.values = refused.values
    return reason


def _was_legal(step: Step, refused: Refused) -> bool | None:
    """None if the answer would tell of a secret that was withheld."""
    return None if refused.withheld else refused.move in step.before.legal(refused.seat)


def _legality(step: Step, refused: Refused) -> Iterator[Wording]:
    if (legal := _was_legal(step, refused)) is not None:
        yield Wording(
            N_("If it had come in time, it would have been a legal move.")
            if legal
            else N_("Even if it had come in time, it would not have been a legal move.")
        )


def _claim(refused: Refused, deadline: int, name: str) -> Iterator[Wording]:
    if refused.clicked is not None:
        template = (
            N_(
                "%(name)s claims to have clicked %(ms)s ms before the deadline. "
                "The server cannot confirm that."
            )
            if refused.clicked < deadline
            else N_("%(name)s claims to have clicked %(ms)s ms after the deadline.")
        )
        yield Wording(template, name=name, ms=abs(refused.clicked - deadline))


def _full_length(step: Step) -> Wording:
    template = (
        N_("The hourglass ran its full %(seconds)s s.")
        if step.ran_out == "hourglass"
        else N_("The turn clock ran its full %(seconds)s s.")
    )
    return Wording(template, seconds=step.before.options[f"{step.ran_out}_seconds"])


def _soundness(step: Step, names: Sequence[str]) -> Wording:
    if "move" in step.first.data and step.mover is not None:
        template = N_("The move by %(name)s was legal, and had the effects that the rules give it.")
        return Wording(template, name=names[step.mover])
    return Wording(N_("This step is what the rules call for."))


def _margins(step: Step) -> Iterator[Wording]:
    if step.deadline is not None and step.first.at < step.deadline:
        template = N_("It counts as made %(ms)s ms before the deadline.")
        yield Wording(template, ms=step.deadline - step.first.at)
    kinds = (kind_of(step.after.game, event.type) for event in step.events)
    if any(kind and kind.by_chance for kind in kinds):
        yield Wording(
            N_("Every shuffle and draw in it follows from the secret number that was locked at the start.")
        )
