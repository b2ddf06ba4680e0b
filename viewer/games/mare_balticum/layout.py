"""Where things lie on the chart. A hex is 100 units wide; the coast in sprites.html is drawn to fit."""

from math import hypot

from events.mare_balticum.chart import SPACES
from viewer.games.mare_balticum.words import place
from viewer.games.presenter import Spot
from viewer.games.scene import Scene

Point = tuple[int, int]

CENTRES: dict[str, Point] = {space.id: (space.col * 50, space.row * 92) for space in SPACES.values()}

# Tiles lie in a hex's upper half and cutters in its lower, as offsets by how many there are.
# No tile covers the middle, where a screen reader presses the cutter.
_TILES: dict[int, tuple[Point, ...]] = {0: (), 1: ((0, -26),), 2: ((-23, -19), (23, -19))}
_SIGNS: dict[int, tuple[Point, ...]] = {1: ((0, -26),), 2: ((-22, -24), (22, -24))}
_MOORINGS: dict[int, tuple[Point, ...]] = {
    1: ((0, 24),),
    2: ((-19, 18), (19, 23)),
    3: ((-30, 16), (0, 28), (30, 16)),
    4: ((-32, 14), (-14, 35), (14, 35), (32, 14)),
    5: ((-31, 13), (-15, 37), (0, 11), (15, 37), (31, 13)),
}
# In empty water they have the whole hex.
_OPEN_MOORINGS: dict[int, tuple[Point, ...]] = {
    1: ((0, 2),),
    2: ((-17, -15), (17, 16)),
    3: ((-21, 17), (0, -22), (21, 17)),
    4: ((-20, -18), (20, -18), (-20, 20), (20, 20)),
    5: ((-18, -28), (18, -28), (0, 0), (-24, 22), (24, 22)),
}


def tile_points(space: str, tiles: int) -> list[Point]:
    x, y = CENTRES[space]
    return [(x + dx, y + dy) for dx, dy in (_TILES if SPACES[space].depth else _SIGNS)[tiles]]


def mooring(space: str, index: int, cutters: int, beside_tiles: bool) -> Point:
    (x, y), (dx, dy) = CENTRES[space], (_MOORINGS if beside_tiles else _OPEN_MOORINGS)[cutters][index]
    return x + dx, y + dy


def course(start: Point, end: Point) -> str:
    """A gently bent path between two points."""
    (x, y), (dx, dy) = start, (end[0] - start[0], end[1] - start[1])
    bend = min(0.25, 60 / hypot(dx, dy))
    return f"M{x} {y}q{dx / 2 - dy * bend:.0f} {dy / 2 + dx * bend:.0f} {dx} {dy}"


def spots(scene: Scene) -> dict[str, Spot]:
    return {space: Spot(place(space), x, y, 46) for space, (x, y) in CENTRES.items()}
