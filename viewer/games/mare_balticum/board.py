"""A scene, laid out for the templates."""

from collections import Counter
from dataclasses import dataclass

from events.chain import Event
from events.mare_balticum import chart
from viewer.games.mare_balticum import layout, recent_moves, words
from viewer.games.mare_balticum.controls.actions import Actions, actions_of
from viewer.games.mare_balticum.controls.tokens import Company, company
from viewer.games.mare_balticum.layout import Point
from viewer.games.mare_balticum.prompts import to_launch
from viewer.games.mare_balticum.scoring import Panel, panels
from viewer.games.mare_balticum.spoken import spoken
from viewer.games.presenter import Spot
from viewer.games.scene import Scene


@dataclass(frozen=True)
class Tile:
    good: str
    at: Point
    fresh: bool


@dataclass(frozen=True)
class Space:
    id: str
    name: str
    at: Point
    depth: int
    """0 for a harbour, whose tiles are its demand."""
    tiles: list[Tile]
    seats: list[int]
    ripples: list[Point]
    """Where the last turn took tiles."""

    @property
    def is_open(self) -> bool:
        return not self.tiles and not self.ripples


@dataclass(frozen=True)
class Cutter:
    id: str
    seat: int
    space: str
    at: Point
    crowd: int
    in_open_water: bool


@dataclass(frozen=True)
class Trace:
    """One of the last turn's moves on the chart."""

    seat: int
    at: Point
    course: str | None
    start: Point | None
    latest: bool


@dataclass(frozen=True)
class Board:
    spaces: list[Space]
    cutters: list[Cutter]
    traces: list[Trace]
    panels: list[Panel]
    actions: Actions
    company: Company | None
    to_launch: int
    spots: dict[str, Spot]
    spoken: list[tuple[str, list[str]]]

    words = words
    chart = chart


def board(scene: Scene) -> Board:
    moves = recent_moves.last_moves(scene.log)
    spaces = _spaces(scene, moves)
    return Board(
        spaces=spaces,
        cutters=_cutters(scene, spaces),
        traces=_traces(moves),
        panels=panels(scene, moves),
        actions=actions_of(scene),
        company=company(scene),
        to_launch=to_launch(scene) if scene.state["phase"] == "launch" else 0,
        spots=layout.spots(scene) if scene.marks else {},
        spoken=spoken(scene),
    )


def _spaces(scene: Scene, moves: list[Event]) -> list[Space]:
    fleets: dict[str, list[int]] = {space: [] for space in chart.SPACES}
    for seat, captain in enumerate(scene.state["captains"]):
        for space in captain["cutters"]:
            fleets[space].append(seat)
    drawn = {event.data["space"] for event in scene.last_step if event.type == "TileDrawn"}
    fished = Counter(move.data["space"] for move in moves if move.type == "TileFished")
    spaces = []
    for space in chart.SPACES.values():
        goods = scene.state["sea" if space.depth else "demand"][space.id]
        gone = min(fished[space.id], max(0, space.depth - len(goods)))
        points = layout.tile_points(space.id, len(goods) + gone)
        tiles = [Tile(good, at, space.id in drawn) for good, at in zip(goods, points, strict=False)]
        name, at = words.place(space.id), layout.CENTRES[space.id]
        spaces.append(Space(space.id, name, at, space.depth, tiles, fleets[space.id], points[len(goods) :]))
    return spaces


def _cutters(scene: Scene, spaces: list[Space]) -> list[Cutter]:
    origins = recent_moves.origins(scene.log)
    cutters = [
        Cutter(
            id=f"{seat}-{origins.get((seat, space.id), space.id)}",
            seat=seat,
            space=space.id,
            at=layout.mooring(space.id, index, len(space.seats), not space.is_open),
            crowd=len(space.seats),
            in_open_water=space.is_open,
        )
        for space in spaces
        for index, seat in enumerate(space.seats)
    ]
    # A fixed order, so that morphing never moves an element in mid-glide.
    return sorted(cutters, key=lambda cutter: cutter.id)


def _traces(moves: list[Event]) -> list[Trace]:
    placed = [
        (move.data, layout.CENTRES[move.data[field]])
        for move in moves
        for field in ("harbour", "to", "space")
        if field in move.data
    ]
    traces = []
    for number, (data, at) in enumerate(placed, 1):
        start = layout.CENTRES[data["origin"]] if "origin" in data else None
        course = layout.course(start, at) if start else None
        traces.append(Trace(data["captain"], at, course, start, latest=number == len(placed)))
    return traces
