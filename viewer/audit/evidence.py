"""All that is shown of a disputed step. It holds nothing that its reader may not see."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from events.canonical import Json, canonical
from events.chain import Event
from events.game import Game
from events.table.history import History
from events.table.view import Log
from service.audit import checking, disputes
from service.audit.authorship import Authorship, MadeBy
from service.audit.disputes.findings import finding
from service.audit.disputes.step import Step
from service.audit.disputes.timeline import timeline, zero
from service.context import Context
from service.model.stored_table import StoredTable
from service.play.attestations import Refused
from service.slices import in_slices
from viewer.audit.words import WordedAttempt, moment, offset, time_of_day
from viewer.games import presenter_of
from viewer.games.narration import narrate
from viewer.games.scene import Mark, Scene
from viewer.render.language import gettext
from viewer.table.lateness import WordedFinding


@dataclass(frozen=True)
class Row:
    kind: str
    offset: str
    time: str
    text: str


@dataclass(frozen=True)
class Evidence:
    seq: int
    move: int
    game: Game[Any]
    options: Json
    names: Sequence[str]
    sentences: list[str]
    is_about_a_refusal: bool
    """Nothing was stored: the step is only the last before a move that the rules refused."""
    found: WordedFinding
    made_by: MadeBy | None
    tried: list[WordedAttempt]
    day: str
    timeline: list[Row]
    before: Scene | None
    after: Scene | None
    mover: int | None
    through_movers_eyes: bool
    could_have: list[str]
    rules: list[str]
    is_expiry: bool
    is_reversed: bool


def every_case(
    ctx: Context, stored: StoredTable, names: Sequence[str], reader: int | None = None
) -> list[tuple[disputes.Case, Evidence]]:
    """For the macro `case` in templates/disputes/case.html. `names` may be stand-ins."""
    cases = disputes.cases(ctx, stored)
    sound_until = checking.sound_until(ctx, stored.id) if cases else 0
    authorship = Authorship(ctx, stored)
    return [
        (
            case,
            evidence_of(
                stored, case.dispute.seq, case.refusals, names, reader, sound_until, authorship, f"d{number}"
            ),
        )
        for number, case in enumerate(in_slices(cases))
    ]


def evidence_of(
    stored: StoredTable,
    seq: int,
    refusals: Sequence[Refused],
    names: Sequence[str],
    reader: int | None,
    sound_until: int,
    authorship: Authorship,
    prefix: str = "d",
) -> Evidence:
    """`refusals` have been disclosed, and `reader` is a seat that the reader holds."""
    history, step = stored.history, Step.of(stored.history, seq)
    presenter = presenter_of(history.table.game)
    refused = refusals[0] if refusals and not step.ran_out else None
    stands_alone = step.only_precedes(refusals)
    mover = refused.seat if refused else step.mover
    eyes = mover if mover is not None and history.table.has_ended else reader

    later = history.until(refused.seq if refused and stands_alone else seq)
    earlier = later if stands_alone else history.until(max(step.first.seq - 1, 1))
    after = Scene.of(later, eyes, names, prefix=f"{prefix}a")
    told = Scene.of(history.until(seq), eyes, names)
    events = told.last_step
    marks = _marks(
        earlier, eyes, names, mover, [one.move for one in refusals] or [events[0].data.get("move")]
    )
    before = Scene.of(earlier, eyes, names, prefix=f"{prefix}b", marks=marks)
    rules = [] if stands_alone else presenter.rules_applied([*_turning(step, eyes), *events])
    rules += [one.rule for one in refusals if one.rule in presenter.rules and one.rule]
    return Evidence(
        seq=seq,
        move=step.move,
        game=history.table.game,
        options=history.table.options,
        names=names,
        sentences=narrate(events, told),
        is_about_a_refusal=stands_alone,
        found=WordedFinding.of(finding(step, refusals, names, sound_until)),
        made_by=None if stands_alone else authorship.of(seq),
        tried=[WordedAttempt.of(stored, one, after) for one in in_slices(refusals)],
        day=moment(step.first.at).date().isoformat(),
        timeline=[
            Row(one.kind, offset(one.at - zero(step)), time_of_day(one.at), one.words.text(gettext))
            for one in timeline(step, refusals, names)
        ],
        before=before if before.view["state"] else None,
        after=after if after.view["state"] and not stands_alone else None,
        mover=mover,
        through_movers_eyes=eyes == mover,
        could_have=[presenter.describe_move(move, before) for move in _choices(earlier, mover, eyes)],
        rules=list(dict.fromkeys(rules)),
        is_expiry=step.is_expiry,
        is_reversed=step.reversal is not None,
    )


def _choices(history: History, mover: int | None, eyes: int | None) -> list[Json]:
    legal = [] if mover is None else history.table.legal(mover)
    if eyes == mover:
        return legal
    # Sorted, since even their order could tell which secret parts there were.
    public = {canonical(move): move for move in (history.table.game.public_attempt(one) for one in legal)}
    return [public[key] for key in sorted(public)]


def _marks(
    history: History, eyes: int | None, names: Sequence[str], mover: int | None, moves: Sequence[Json | None]
) -> list[Mark]:
    choices = _choices(history, mover, eyes)
    move = next((move for move in moves if move in choices), None)
    if move is None or mover is None:
        return []
    return presenter_of(history.table.game).move_marks(move, mover, Scene.of(history, eyes, names))


def _turning(step: Step, eyes: int | None) -> list[Event]:
    """The event that turned the hourglass which was running, so that its rule is cited too."""
    if step.timer != "hourglass":
        return []
    earlier = Log(step.history.until(step.first.seq - 1), eyes)
    return [next(event for event in in_slices(reversed(earlier)) if event.type == "HourglassTurned")]
