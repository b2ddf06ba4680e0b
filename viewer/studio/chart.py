"""Each player's standing through a game. It counts secrets, so only an ended game has one."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from cachetools import TTLCache, cached

from events.bots import standing
from events.table.history import History
from service.slices import in_slices

MOST_GRIDLINES = 5
MOST_POINTS = 600


@dataclass(frozen=True)
class Chart:
    standings: Sequence[Sequence[float]]
    """By move, then by seat."""
    numbers: Sequence[int]
    """The move of each. A very long game has more moves than the chart has room for."""
    gridlines: range

    def x(self, number: int) -> float:
        """In percent of the width, as `y` is of the height."""
        return round(100 * number / max(self.numbers[-1], 1), 2)

    def y(self, points: float) -> float:
        low, high = self.gridlines[0], self.gridlines[-1]
        return round(100 * (high - points) / (high - low), 1)

    def line(self, seat: int) -> str:
        """A level stretch needs only its ends."""
        ys = [self.y(points[seat]) for points in self.standings]
        bends = (n for n, y in enumerate(ys) if n == 0 or ys[n - 1 : n + 2] != [y, y, y])
        return " ".join(f"{self.x(self.numbers[n])},{ys[n]}" for n in bends)

    def emblems(self, seat: int, count: int = 3) -> list[tuple[float, float]]:
        """Where the seat's shape sits on its line. Staggered, so that close lines can be told apart."""
        seats, last = len(self.standings[0]), len(self.standings) - 1
        chosen = [round(last * (i * seats + seat + 1) / (count * seats + 1)) for i in range(count)]
        return [(self.x(self.numbers[n]), self.y(self.standings[n][seat])) for n in (*chosen, last)]


def chart_of(history: History) -> Chart | None:
    return _chart(history) if history.table.has_ended else None


@cached(TTLCache(128, 600), key=lambda history: history.last.hash, lock=threading.Lock())
def _chart(history: History) -> Chart:
    deal = history.deal.step
    last = len(history.positions) - deal
    numbers = [*range(0, last, last // MOST_POINTS + 1), last]
    tables = (history.positions[deal - 1 + number] for number in in_slices(numbers))
    standings = [standing(History(history.id, history.seed, positions=(table,))) for table in tables]
    low, high = min(0, *map(min, standings)), max(1, *map(max, standings))
    gap = next(gap for gap in (1, 2, 5, 10, 20, 50, 100, 1000) if (high - low) / gap < MOST_GRIDLINES)
    return Chart(standings, numbers, range(math.floor(low / gap) * gap, math.ceil(high / gap) * gap + 1, gap))
