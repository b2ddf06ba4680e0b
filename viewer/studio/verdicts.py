"""A decision against the best one: what it gave away, its grade, and why."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
from babel.numbers import format_percent

from events.bots.analysis import Judgement, at_a_glance
from events.canonical import Json
from events.table.history import History
from events.table.variation import Ply, for_variation, played
from viewer.games import presenter_of
from viewer.games.scene import Mark, Scene
from viewer.render.language import _, locale, n_
from viewer.studio.thinking import choice_of, choices

INACCURACY, MISTAKE, BLUNDER = 0.04, 0.08, 0.15
"""The least chance of winning that each gives away."""
POINT = 0.025
"""Someone who is behind has little chance left to give away, so a point counts as this much."""
GLYPHS = {"inaccuracy": "?!", "mistake": "?", "blunder": "??"}


@dataclass(frozen=True)
class Loss:
    """What a decision gave away, against the best one."""

    chance: float
    points: float
    win: float
    """The chance of winning after the best one."""

    @classmethod
    def of(cls, judged: Judgement) -> "Loss":
        return cls(judged.lost_chance, judged.lost, judged.win)

    @property
    def size(self) -> float:
        """Points alone make no blunder."""
        return max(self.chance, min(POINT * self.points, BLUNDER - 0.01) if self.win < 0.5 else 0)

    @property
    def grade(self) -> str:
        grades = ((BLUNDER, "blunder"), (MISTAKE, "mistake"), (INACCURACY, "inaccuracy"), (0.005, "good"))
        return next((grade for least, grade in grades if self.size >= least), "best")

    @property
    def is_mistake(self) -> bool:
        return self.size >= INACCURACY

    @property
    def sentence(self) -> str:
        """Blank if it is too small to put a figure on."""
        if self.size > 1.5 * self.chance and (points := round(self.points)):
            return n_("It costs about %(num)s point.", "It costs about %(num)s points.", points)
        return _("It gives away %(lost)s of a win.", lost=percent(self.chance)) if self.chance > 0.005 else ""


def grade_name(grade: str) -> str:
    names = {"blunder": _("Blunder"), "mistake": _("Mistake"), "inaccuracy": _("Inaccuracy")}
    return (names | {"good": _("Good"), "best": _("The best")})[grade]


def percent(chance: float) -> str:
    return format_percent(abs(chance), locale=locale())


@dataclass(frozen=True)
class Verdict:
    before: History
    seat: int
    moves: Sequence[Json]
    """A bid, a token or the rest of a turn, as `better` is."""
    better: Sequence[Json]
    loss: Loss

    @classmethod
    def of(cls, game: History, judged: Judgement) -> "Verdict":
        before = for_variation(game.until(judged.began - 1))
        return cls(before, judged.seat, judged.moves, judged.line, Loss.of(judged))

    @classmethod
    def on(cls, before: History, seat: int, moves: Sequence[Json]) -> "Verdict | None":
        """On legal moves of one turn. An unfinished turn is judged by the best way to finish it."""
        history = before = for_variation(before)
        for move in moves[:-1]:
            history = played(history, Ply(seat, move))
        if not (last := choice_of(history, seat, moves[-1])):
            return None
        best = choices(before, seat)[0]
        loss = Loss(max(0.0, best.win - last.win), max(0.0, best.lead - last.lead), best.win)
        return cls(before, seat, (*moves[:-1], *last.line), best.line, loss)

    def why(self, names: Sequence[str]) -> str:
        """Blank if no reason shows in the two lines."""
        table = self.before.table
        presenter = presenter_of(table.game)

        def reply(state: object, seat: int) -> Json:
            return at_a_glance(msgspec.structs.replace(table, state=state), seat)

        reasons = presenter.find_reasons(table.state, self.seat, self.moves, self.better, reply)
        sure = [presenter.say_reason(reason, names) for reason in reasons if reason.is_sure]
        expected = [presenter.say_reason(reason, names) for reason in reasons if not reason.is_sure]
        return " ".join(
            sure + ([_("If the round goes on as the bot expects:"), *expected] if expected else [])
        )


@dataclass(frozen=True)
class Moves:
    """Some moves of one seat, in words and as marks on the board."""

    phrase: str
    marks: Sequence[Mark]

    @classmethod
    def of(
        cls, before: History, seat: int, moves: Sequence[Json], names: Sequence[str], kind: str
    ) -> "Moves":
        presenter, scene = presenter_of(before.table.game), Scene.of(before, seat, names)
        marks = [
            replace(mark, kind=kind) for move in moves for mark in presenter.move_marks(move, seat, scene)
        ]
        return cls(" → ".join(presenter.describe_move(move, scene) for move in moves), marks)
