"""Bots, as functions of a seat's view and its log. They have no clock, and their dice are their own."""

from collections.abc import Callable, Sequence
from random import Random

from events.bots.registry import BRAINS
from events.canonical import Json
from events.chain import Event
from events.games import edition
from events.table.facts import BotLevel

__all__ = ["BRAINS", "choose"]


def choose(
    level: BotLevel, view: Json, log: Sequence[Event], dice: Random, keep_thinking: Callable[[], bool]
) -> Json:
    """A legal move for the seat whose view this is. Only the strong bot asks whether to keep thinking."""
    brain, seat = BRAINS[view["game"]], view["seat"]
    if seat not in view["waiting_for"]:
        raise ValueError("a bot needs the view of a seat that the table is waiting for")
    if level in ("gentle", "easy"):
        guess = brain.imagine(view, log if brain.instinct_needs_log else ())
        return (brain.instinct if level == "easy" else brain.gentle)(guess(dice), seat, dice)
    evaluator = brain.evaluator(edition(view["game"], log[0].data["rules_version"]), view["resigned"])
    guess = brain.imagine(view, log)
    if level == "strong":
        return dict(evaluator.best_move(guess, seat, dice, evaluator.strong_effort, keep_thinking))
    return dict(evaluator.at_a_glance(guess(dice), seat, dice, evaluator.carelessness))
