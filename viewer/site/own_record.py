"""The page of one's own record."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean

from flask import Blueprint, render_template

from events.games import GAMES
from service.http.context import current
from service.play.own_record import Played, played_by, rivalries
from viewer.http.person import person

RECENT = 5
CHARTED = 30
RIVALS = 200
CHART_LEFT, CHART_WIDTH, CHART_TOP, CHART_HEIGHT = 52, 260, 10, 80

pages = Blueprint("own_record", __name__)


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
    def chart(self) -> list[tuple[Played, float, float, float]]:
        """Each game, its x, its y, and the y of the running average. The bottom is last place."""
        ys = [CHART_TOP + CHART_HEIGHT * (game.place - 1) / (game.seats - 1) for game in self.games]
        shown = range(len(ys))[-CHARTED:]
        step = CHART_WIDTH / max(len(shown) - 1, 1)
        return [
            (self.games[n], CHART_LEFT + step * across, ys[n], mean(ys[max(n + 1 - RECENT, 0) : n + 1]))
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
