"""Each player's chance of winning through a game. It counts secrets, so only an ended game has one."""

import threading
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import TTLCache, cached

from events.bots.analysis import chances
from events.table.history import History
from service.slices import in_slices

MOST_POINTS = 600
SWING, MOST_SWINGS = 0.12, 3

Course = tuple[Sequence[int], Sequence[Sequence[float]]]
"""Moves' numbers, and the chances after each. Of a very long game's moves, only some have room."""


def stacked(seats: int, first: int | None) -> list[int]:
    """From the bottom up. The seat that is followed lies on the axis, where its height is easiest to read."""
    return sorted(range(seats), key=lambda seat: seat != first)


@dataclass(frozen=True)
class Chart:
    """The chances lie in bands that add up to the whole height. Places are in per cent of the chart."""

    numbers: Sequence[int]
    chances: Sequence[Sequence[float]]
    followed: int | None

    @property
    def seats(self) -> list[int]:
        return stacked(len(self.chances[0]), self.followed)

    def x(self, number: int) -> float:
        return round(100 * number / max(self.numbers[-1], 1), 2)

    def y(self, number: int, seat: int, share: float = 1) -> float:
        """So far up the seat's band."""
        now = self.chances[bisect_left(self.numbers, number)]
        below = self.seats[: self.seats.index(seat)]
        return round(100 * (1 - sum(now[other] for other in below) - share * now[seat]), 1)

    def edge(self, seat: int) -> str:
        """The top of the seat's band."""
        return " ".join(f"{self.x(number)},{self.y(number, seat)}" for number in self.numbers)

    def swings(self) -> list[tuple[int, int]]:
        """The moves that changed the chances most, each with the seat that it did most to."""
        seats = self.seats if self.followed is None else [self.followed]
        steps = zip(self.numbers[1:], self.chances, self.chances[1:], strict=False)
        changes = [
            max((abs(now[seat] - was[seat]), number, seat) for seat in seats) for number, was, now in steps
        ]
        largest = sorted(changes, reverse=True)[:MOST_SWINGS]
        return [(number, seat) for size, number, seat in largest if size >= SWING]


def chart_of(history: History, followed: int | None) -> Chart | None:
    return Chart(*_course(history), followed) if history.table.has_ended else None


@cached(TTLCache(128, 600), key=lambda history: history.last.hash, condition=threading.Condition())
def _course(history: History) -> Course:
    deal = history.deal.step
    last = len(history.positions) - deal
    numbers = [*range(0, last, last // MOST_POINTS + 1), last]
    return numbers, [chances(history.positions[deal - 1 + number]) for number in in_slices(numbers)]
