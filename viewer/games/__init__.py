"""The registry of presenters, by game id."""

from viewer.games import blackrock_city, mare_balticum
from viewer.games.presenter import Presenter

PRESENTERS: dict[str, Presenter] = {
    "mare-balticum": mare_balticum.PRESENTER,
    "blackrock-city": blackrock_city.PRESENTER,
}
