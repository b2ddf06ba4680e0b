"""Looks ahead along the likeliest bids. Every gang is expected to play for itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from heapq import nlargest
from operator import itemgetter

import numpy as np

from events.blackrock_city.state import Ring
from events.bots.evaluator import Evaluator, Values
from events.bots.network import Array, softmax

DOUBT = 0.03
"""A position is worth a mean of its moves, in which one that looks so much worse counts 1/e as much."""
CURIOSITY = 0.1
"""The same, for how much of the search a move gets."""
CURIOSITY_AT_ROOT = 0.2
GROWTH = 1.3
"""Each pass opens so many times more positions than the last."""
FIRST_PASS = 6
AT_ONCE = 12
"""Positions opened between two polls."""


@dataclass
class Node:
    seat: int
    rings: list[Ring]
    """Where each move leads."""
    values: Array
    """For each move, the gangs' chances and then their scores."""
    settled: list[bool]
    """For each move, whether the search has reached the end of the game by every way that matters."""
    below: dict[int, "Node"] = field(default_factory=dict)

    @property
    def worth(self) -> Array:
        return Values(self.values[:, 0], self.values[:, 1]).worth[:, self.seat]


def searched(
    evaluator: Evaluator[Ring], seat: int, rings: list[Ring], work: int, keep_thinking: Callable[[], bool]
) -> Values:
    """The value of each of the rings that the seat's moves lead to, after looking at `work` positions."""
    (root,) = _nodes(evaluator, [(seat, rings)])
    opening = float(FIRST_PASS)
    while work > 0 and (ends := nlargest(int(opening), _ends(root, 1, CURIOSITY_AT_ROOT), itemgetter(0))):
        for at in range(0, len(ends), AT_ONCE):
            if work <= 0 or not keep_thinking():
                work = 0
                break
            work -= _open(evaluator, [end[1:] for end in ends[at : at + AT_ONCE]])
        _back_up(root)
        opening *= GROWTH
    return Values(root.values[:, 0], root.values[:, 1])


def _nodes(evaluator: Evaluator[Ring], choices: list[tuple[int, list[Ring]]]) -> Iterator[Node]:
    values, at = np.stack(evaluator.values([ring for _, rings in choices for ring in rings]), 1), 0
    for seat, rings in choices:
        yield Node(seat, rings, values[at : at + len(rings)], [ring.over for ring in rings])
        at += len(rings)


def _open(evaluator: Evaluator[Ring], ends: list[tuple[Node, int]]) -> int:
    """Returns how many new positions it looked at."""
    rings = [node.rings[move] for node, move in ends]
    choices = [(ring.active, [after for _, after in evaluator.options(ring, ring.active)]) for ring in rings]
    for (node, move), opened in zip(ends, _nodes(evaluator, choices), strict=True):
        node.below[move] = opened
    return sum(len(rings) for _, rings in choices)


def _ends(node: Node, likelihood: float, curiosity: float) -> Iterator[tuple[float, Node, int]]:
    """The moves that could be looked into next, each with how likely play is to come that way."""
    for move, share in enumerate(softmax(node.worth / curiosity).tolist()):
        if node.settled[move]:
            continue
        if move in node.below:
            yield from _ends(node.below[move], likelihood * share, CURIOSITY)
        elif share > 1e-3 or likelihood == 1:
            yield likelihood * share, node, move


def _back_up(node: Node) -> tuple[Array, bool]:
    for move, below in node.below.items():
        if not node.settled[move]:
            node.values[move], node.settled[move] = _back_up(below)
    worth = node.worth
    best = int(worth.argmax())
    if all(node.settled) or (node.settled[best] and node.values[best, 0, node.seat] == 1):
        return node.values[best], True
    return (softmax(worth / DOUBT) @ node.values.reshape(len(worth), -1)).reshape(2, -1), False
