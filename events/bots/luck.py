"""The chances through a game, face up, and how much of each change was the luck of a draw."""

from collections.abc import Iterator
from random import Random
from typing import Any

import msgspec

from events.bots.registry import evaluator_at
from events.chain import Event
from events.table.history import History
from events.table.reducer import evolve, fact_of
from events.table.state import Table


class Standing(msgspec.Struct, frozen=True, gc=False):
    seq: int
    """The last event of a step."""
    win: tuple[float, ...]
    luck: tuple[float, ...]
    """For each seat, the chance after each of the step's draws, less the mean over what could have come."""


def standings(history: History) -> tuple[list[Standing], list[float]]:
    """One for each step from the deal on; and for each seat, the variance of its luck."""
    dice, seats = Random(history.last.hash), range(len(history.table.nonces))
    course: list[Standing] = []
    variances = [0.0 for _ in seats]
    for step in history.steps()[history.deal.step - 1 :]:
        table, luck = history.positions[step[0].step - 1], [0.0 for _ in seats]
        evaluator = evaluator_at(table)
        for drawn, others in _draws(history.positions[step[0].step - 2], step, dice) if course else ():
            likelihoods, states = zip(*others, strict=True)
            wins = evaluator.values([drawn, *states]).win
            mean = likelihoods @ wins[1:]
            luck = (luck + wins[0] - mean).tolist()
            variances = (variances + likelihoods @ (wins[1:] - mean) ** 2).tolist()
        win = evaluator.values([table.state]).win[0].tolist()
        course.append(Standing(step[-1].seq, _figures(win), _figures(luck)))
    return course, variances


def _draws(
    table: Table, step: tuple[Event, ...], dice: Random
) -> Iterator[tuple[Any, list[tuple[float, Any]]]]:
    """For each draw, the position after it, and those that it could have led to."""
    evaluator = evaluator_at(table)
    for event in step:
        others = evaluator.other_draws(table.state, fact_of(table.game, event), dice)
        table = evolve(table, event)
        if others:
            yield table.state, others


def _figures(values: list[float]) -> tuple[float, ...]:
    # Adding 0.0 turns a negative zero into a plain one.
    return tuple(round(value, 4) + 0.0 for value in values)
