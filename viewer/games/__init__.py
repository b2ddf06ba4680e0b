"""The registry of presenters, by game id."""

from viewer.games.presenter import Presenter

PRESENTERS: dict[str, Presenter] = {}
