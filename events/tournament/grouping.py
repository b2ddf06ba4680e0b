"""Splits people into groups so that the weights between those who share one add up to little.

It is the social golfers' problem, which has no quick exact answer. This is a tabu search over swaps.
"""

from collections.abc import Iterator, Sequence
from random import Random

from events.pace import Pace

EFFORT = 24_000
"""Steps times people. A count and not a time, so that a busy server seats people as well as an idle one."""
LOOKED_AT = 3
"""How many people's swaps are tried in each step."""
TABU_STEPS = (3, 12)

Weights = Sequence[Sequence[int]]


class _Split:
    def __init__(self, weights: Weights, group_of: Sequence[int]) -> None:
        self.weights, self.group_of = weights, list(group_of)
        self.load = [[0] * len(weights) for _ in range(max(group_of) + 1)]
        """For each group, each person's weight with its members."""
        for person, group in enumerate(group_of):
            self.load[group] = [a + b for a, b in zip(self.load[group], weights[person], strict=True)]
        self.total = sum(self.load[group][person] for person, group in enumerate(group_of)) // 2

    def swaps(self, one: int) -> Iterator[tuple[int, int, int]]:
        """What each of this person's swaps would add to the total, and its two people."""
        load, weights, home = self.load, self.weights[one], self.group_of[one]
        here = load[home]
        for other, group in enumerate(self.group_of):
            if group != home:
                there = load[group]
                yield there[one] - here[one] + here[other] - there[other] - 2 * weights[other], one, other

    def swap(self, added: int, one: int, other: int) -> None:
        for leaving, coming in ((one, other), (other, one)):
            group = self.group_of[leaving]
            changes = zip(self.load[group], self.weights[leaving], self.weights[coming], strict=True)
            self.load[group] = [load - gone + come for load, gone, come in changes]
        self.group_of[one], self.group_of[other] = self.group_of[other], self.group_of[one]
        self.total += added


def lightest_groups(
    weights: Weights, sizes: Sequence[int], heavy: int, dice: Random, pace: Pace = iter
) -> list[list[int]]:
    """The search begins with people in their order, and works first on those who bear a `heavy` weight."""
    split = _Split(weights, [group for group, size in enumerate(sizes) for _ in range(size)])
    people = range(len(weights))
    best, free_at = (split.total, [*split.group_of]), [[0] * len(sizes) for _ in people]
    for step in pace(range(EFFORT // max(len(people), 16))):
        burdened = [one for one, group in enumerate(split.group_of) if split.load[group][one] >= heavy]
        allowed = [
            (added, one, other)
            for chosen in dice.choices(burdened or people, k=LOOKED_AT)
            for added, one, other in split.swaps(chosen)
            if split.total + added < best[0]
            or (free_at[one][split.group_of[other]] <= step and free_at[other][split.group_of[one]] <= step)
        ]
        if allowed:
            added, one, other = min(allowed)
            for moved in (one, other):  # They may not go straight back.
                free_at[moved][split.group_of[moved]] = step + dice.randint(*TABU_STEPS)
            split.swap(added, one, other)
            if split.total < best[0]:
                best = split.total, [*split.group_of]
    group_of = _locally_optimised(_Split(weights, best[1]), pace)
    return [[person for person in people if group_of[person] == group] for group in range(len(sizes))]


def _locally_optimised(split: _Split, pace: Pace) -> list[int]:
    """Swaps people until no single swap is an improvement."""
    before = None
    while split.total != before:
        before = split.total
        for one in pace(range(len(split.group_of))):
            if (swap := min(split.swaps(one), default=(0, one, one)))[0] < 0:
                split.swap(*swap)
    return split.group_of
