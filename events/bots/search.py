"""Races moves against each other through imagined futures, and drops those that fall behind."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt

from events.bots.futures import Futures
from events.canonical import Json

WORK = 12_000
"""The most moves that one decision imagines."""
HUNCH_WEIGHT = 4
"""A move's first guess counts as so many futures."""
FIELD = 24
FINALISTS = 3
CHECK_EVERY = 8
CLEAR_LEAD = 2.5
"""In standard errors."""


@dataclass
class Runner:
    move: Json
    hunch: float
    results: list[float] = field(default_factory=list)

    @property
    def total(self) -> float:
        return HUNCH_WEIGHT * self.hunch + sum(self.results)


def best_move(futures: Futures, keep_thinking: Callable[[], bool], work: int = WORK) -> Json:
    """The best move so far when told to stop, when the work is done, or when it has no rival left."""
    runners = [Runner(move, hunch) for hunch, move in futures.shortlist()[:FIELD]]
    heats = 0
    while len(runners) > 1 and futures.work < work:
        results = heat(futures, [runner.move for runner in runners], keep_thinking)
        if results is None:
            break
        heats += 1
        for runner, result in zip(runners, results, strict=True):
            runner.results.append(result)
        runners.sort(key=lambda runner: -runner.total)
        del runners[max(FINALISTS, ceil(FIELD / (heats + 1) ** 0.6)) :]
        if heats % CHECK_EVERY == 0:
            runners[1:] = [runner for runner in runners[1:] if not _is_beaten(runner, runners[0])]
    return dict(runners[0].move)


def heat(futures: Futures, moves: Sequence[Json], keep_thinking: Callable[[], bool]) -> list[float] | None:
    """What each move comes to in one new future, or None if thinking was stopped."""
    futures.deal()
    results = []
    for move in moves:
        if not keep_thinking():
            return None
        results.append(futures.after(move))
    return results


def mean_and_error(samples: Sequence[float]) -> tuple[float, float]:
    """The mean of two or more samples, and its standard error."""
    count = len(samples)
    mean = sum(samples) / count
    return mean, sqrt(sum((sample - mean) ** 2 for sample in samples) / (count - 1) / count)


def _is_beaten(runner: Runner, leader: Runner) -> bool:
    gap, error = mean_and_error([a - b for a, b in zip(leader.results, runner.results, strict=True)])
    return gap >= CLEAR_LEAD * error
