"""The page of one's own record."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor
from statistics import mean

from flask import Blueprint, render_template

from events.games import GAMES
from service.http.context import current
from service.play.own_record import Played, played_by, rivalries
from service.review.analysis.whole_game import players_of
from viewer.http.person import person

RECENT = 5
CHARTED = 30
RIVALS = 200
CHART_LEFT, CHART_WIDTH, CHART_TOP, CHART_HEIGHT = 52, 260, 10, 80

pages = Blueprint("own_record", __name__)


@dataclass(frozen=True)
class Dot:
    game: Played
    figure: float
    x: float
    y: float
    running_y: float
    """Of the average over the latest games up to this one."""


@dataclass(frozen=True)
class Form:
    """How one of the two games has gone."""

    games: Sequence[Played]

    @property
    def wins(self) -> int:
        return sum(game.place == 1 for game in self.games)

    @property
    def average(self) -> float:
        return _average(self.games)

    @property
    def trend(self) -> tuple[float, float] | None:
        """The average place lately, and before that."""
        recent, earlier = self.games[-RECENT:], self.games[:-RECENT]
        return (_average(recent), _average(earlier)) if earlier else None

    @property
    def chart(self) -> list[Dot]:
        """The bottom is last place."""
        return _dots([(game, game.place, (game.place - 1) / (game.seats - 1)) for game in self.games])

    @cached_property
    def accuracies(self) -> list[tuple[Played, float]]:
        """Of the latest games, those that have been analysed."""
        analysed = ((game, players_of(current(), game.id)) for game in self.games[-CHARTED:])
        return [(game, players[game.seat].accuracy / 100) for game, players in analysed if players]

    @property
    def accuracy(self) -> float:
        return mean(accuracy for _, accuracy in self.accuracies[-RECENT:])

    @property
    def lowest_accuracy(self) -> float:
        """The bottom of its chart: a whole tenth."""
        return min(0.8, *(floor(10 * accuracy) / 10 for _, accuracy in self.accuracies))

    @property
    def accuracy_chart(self) -> list[Dot]:
        span = 1 - self.lowest_accuracy
        return _dots([(game, accuracy, (1 - accuracy) / span) for game, accuracy in self.accuracies])


def _dots(games: Sequence[tuple[Played, float, float]]) -> list[Dot]:
    """Each game comes with its figure, and how far down the chart that is, from 0 to 1."""
    ys = [CHART_TOP + CHART_HEIGHT * down for _, _, down in games]
    shown = range(len(ys))[-CHARTED:]
    step = CHART_WIDTH / max(len(shown) - 1, 1)
    return [
        Dot(*games[n][:2], CHART_LEFT + step * across, ys[n], mean(ys[max(n + 1 - RECENT, 0) : n + 1]))
        for across, n in enumerate(shown)
    ]


def _average(games: Sequence[Played]) -> float:
    return mean(game.place for game in games)


@pages.get("/record")
def show() -> str:
    played = played_by(current(), person())
    by_game = {game_id: [game for game in played if game.game == game_id] for game_id in GAMES}
    forms = {game_id: Form(games) for game_id, games in by_game.items() if games}
    return render_template("own_record.html", forms=forms, rivals=rivalries(played)[:RIVALS], recent=RECENT)
