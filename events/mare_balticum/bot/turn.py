"""Looks for the best ways to spend a turn, action by action, by the captain's own expected score."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from events.bots.evaluator import Evaluator
from events.canonical import Json
from events.mare_balticum.chart import WINTER
from events.mare_balticum.rules import turn_is_over
from events.mare_balticum.state import Season

AT_ONCE = 8
"""Positions opened between two polls."""
Line = tuple[Json, ...]


@dataclass(eq=False, slots=True)
class Node:
    """A position within the turn. Actions in another order often come to the same one."""

    season: Season
    caught: tuple[tuple[str, str], ...] = ()
    score: float = 0.0
    lines: dict[int, Line] = field(default_factory=dict)
    """A way here, for each first move that has one."""


def plans(
    evaluator: Evaluator[Season], season: Season, seat: int, width: int, keep_thinking: Callable[[], bool]
) -> list[Node]:
    """Ends of the turn, best first: at least one for each legal move, unless thinking is stopped.

    After each action it goes on with the `width` best positions, and with the best that each first move has.
    In the captain's last turn it goes on with all of them, so the result is exact.
    """
    level = [
        Node(after, _caught((), move), lines={first: (move,)})
        for first, (move, after) in enumerate(evaluator.options(season, seat))
    ]
    _score(evaluator, level, seat)
    if season.phase in ("harbour", "company"):
        return _best_first(level)
    first_thoughts, ends = level, []
    while level:
        ends += [node for node in level if turn_is_over(node.season)]
        going_on = _best_first([node for node in level if not turn_is_over(node.season)])
        going_on = going_on if season.time_tiles == WINTER else _worth_following(going_on, width)
        known: dict[Hashable, Node] = {}
        for at in range(0, len(going_on), AT_ONCE):
            if not keep_thinking():
                return _best_first(first_thoughts)
            opened = [new for node in going_on[at : at + AT_ONCE] for new in _opened(evaluator, node, known)]
            _score(evaluator, opened, seat)
        level = list(known.values())
    return _worth_following(_best_first(ends), width)


def _opened(evaluator: Evaluator[Season], node: Node, known: dict[Hashable, Node]) -> Iterator[Node]:
    """Yields the positions one action on that were not known."""
    season, seat = node.season, node.season.active
    is_last_action = season.time_tiles == WINTER and season.actions_left == 1
    for move in evaluator.game.legal(season, seat):
        if is_last_action and move["type"] == "sail":
            continue
        after, caught = evaluator.after(season, seat, move), _caught(node.caught, move)
        captain = after.captains[seat]
        key = captain.cutters, captain.hold, captain.warehouse, caught, after.actions_left
        if key not in known:
            known[key] = Node(after, caught)
            yield known[key]
        lines = known[key].lines
        for first, line in node.lines.items():
            lines.setdefault(first, (*line, move))


def _caught(so_far: tuple[tuple[str, str], ...], move: Json) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((*so_far, (move["space"], move["tile"])))) if move["type"] == "fish" else so_far


def _score(evaluator: Evaluator[Season], nodes: list[Node], seat: int) -> None:
    if nodes:
        scores = evaluator.first_thoughts([node.season for node in nodes], [seat] * len(nodes))
        for node, score in zip(nodes, scores.tolist(), strict=True):
            node.score = score


def _best_first(nodes: list[Node]) -> list[Node]:
    return sorted(nodes, key=lambda node: -node.score)


def _worth_following(best_first: list[Node], width: int) -> list[Node]:
    kept: list[Node] = []
    followed: set[int] = set()
    for node in best_first:
        if len(kept) < width or not followed.issuperset(node.lines):
            kept.append(node)
            followed.update(node.lines)
    return kept
