"""The registry of presenters."""

from typing import Any

from events.game import Game
from viewer.games import blackrock_city, mare_balticum
from viewer.games.presenter import Presenter

PRESENTERS: dict[tuple[str, int], Presenter] = {
    ("mare-balticum", 1): mare_balticum.PRESENTER,
    ("blackrock-city", 1): blackrock_city.PRESENTER,
}
"""By game and rules version, so that a stored game is shown and explained by the rules it was played by."""


def presenter_of(game: Game[Any]) -> Presenter:
    return PRESENTERS[game.id, game.rules_version]
