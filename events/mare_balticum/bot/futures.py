"""Checks the best few ways to spend a turn, by playing each on through the captain's next turns."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from random import Random

import numpy as np
from msgspec.structs import replace

from events.bots.evaluator import NO_CHANCE, Evaluator
from events.bots.network import Array
from events.game import Game
from events.mare_balticum.bot.instinct import instinct
from events.mare_balticum.bot.turn import Line, Node
from events.mare_balticum.chart import TIME, WINTER
from events.mare_balticum.state import Season

TURNS = 2
FINALISTS = 8
WITHIN = 0.8
"""A way that looks so many points worse than the best is not checked."""
ALIKE = 2
"""The most finalists that differ only in which cutters sailed."""
TRUST = 5
"""With so many futures, they count as much as the network's own opinion."""
AT_ONCE = 3
"""Futures played between two polls."""


@dataclass
class Future:
    season: Season
    line: Line
    """The captain's moves from there."""
    dice: Random

    def go_to_next_turn(self, game: Game[Season], seat: int) -> None:
        season = self.season
        for move in self.line:
            season = game.decide(season, seat, move, 0, NO_CHANCE).state
        while (waiting := game.waiting_for(season)) and (season.phase, season.active) != ("actions", seat):
            move = instinct(season, waiting[0], self.dice)
            season = game.decide(season, waiting[0], move, 0, NO_CHANCE).state
        self.season, self.line = season, ()


def corrections(
    evaluator: Evaluator[Season],
    nodes: list[Node],
    guess: Callable[[Random], Season],
    dice: Random,
    futures: int,
    keep_thinking: Callable[[], bool],
) -> Array:
    """The points to add to each node, which are best first. All of them meet the same futures."""
    found, finalists = np.zeros(len(nodes)), _finalists(nodes, guess(dice))
    lines = [next(iter(nodes[at].lines.values())) for at in finalists]
    results: list[Array] = []
    while len(lines) > 1 and len(results) < futures and keep_thinking():
        starts = [(_without_time_tiles_soon(guess(dice)), dice.random()) for _ in range(AT_ONCE)]
        played = [Future(start, line, Random(luck)) for start, luck in starts for line in lines]
        worth = np.mean([_one_more_turn(evaluator, played, starts[0][0]) for _ in range(TURNS)], 0)
        results += list(worth.reshape(AT_ONCE, -1))
    if results:
        surprises = np.mean(results, 0) - [nodes[at].score for at in finalists]
        found[finalists] = (surprises - surprises.mean()) * len(results) / (len(results) + TRUST)
    return found


def _finalists(nodes: list[Node], start: Season) -> list[int]:
    fleet, seen, found = start.captains[start.active].cutters, Counter[Hashable](), []
    for at, node in enumerate(nodes):
        captain = node.season.captains[start.active]
        plan = node.caught, captain.warehouse, frozenset(captain.cutters).difference(fleet)
        seen[plan] += 1
        if seen[plan] <= ALIKE and node.score > nodes[0].score - WITHIN:
            found.append(at)
    return found[:FINALISTS]


def _without_time_tiles_soon(season: Season) -> Season:
    """Unless the next one ends the game, it would only blur the comparison."""
    if season.time_tiles == WINTER - 1:
        return season
    return replace(season, bag=tuple(sorted(season.bag, key=lambda tile: tile == TIME)))


def _one_more_turn(evaluator: Evaluator[Season], futures: list[Future], start: Season) -> Array:
    """The rivals play by instinct, and the captain by first thoughts. Returns what each future is worth."""
    seat = start.active
    for future in futures:
        future.go_to_next_turn(evaluator.game, seat)
    seasons = [future.season for future in futures]
    while going_on := [at for at, season in enumerate(seasons) if season.actions_left]:
        options = [evaluator.options(seasons[at], seat) for at in going_on]
        every = [after for some in options for _, after in some]
        ends = np.cumsum([len(some) for some in options])[:-1]
        scores = np.split(evaluator.first_thoughts(every, [seat] * len(every)), ends)
        for at, some, own in zip(going_on, options, scores, strict=True):
            move, seasons[at] = some[own.argmax()]
            futures[at].line += (move,)
    if start.time_tiles < WINTER - 1:
        return evaluator.first_thoughts(seasons, [seat] * len(seasons))
    # Some of these games have ended and some have not, so only leads can be compared.
    scores_of_all = evaluator.values(seasons).scores
    leads: Array = scores_of_all[:, seat] - np.delete(scores_of_all, seat, 1).mean(1)
    return leads
