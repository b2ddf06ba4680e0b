"""A scene, laid out for the templates. Each part is worked out only if it is drawn."""

from collections import Counter
from functools import cached_property

from msgspec import Struct

from events.canonical import Json
from events.chain import Event
from events.mare_balticum import chart
from viewer.games.mare_balticum import layout, prompts, recent_moves, scoring, spoken, words
from viewer.games.mare_balticum.controls.actions import Actions, actions_of
from viewer.games.mare_balticum.controls.control import Control
from viewer.games.mare_balticum.controls.tokens import Company, company
from viewer.games.mare_balticum.layout import Point
from viewer.games.presenter import Spot
from viewer.games.scene import Scene, Seating


class Space(Struct, frozen=True, array_like=True):
    id: str
    goods: list[str]
    """A harbour's are its demand."""
    gone: int
    """How many tiles the last turn took."""
    fresh: bool
    has_cutters: bool

    @property
    def at(self) -> Point:
        return layout.CENTRES[self.id]

    @property
    def depth(self) -> int:
        """0 for a harbour."""
        return chart.SPACES[self.id].depth

    @property
    def tiles(self) -> list[tuple[str, Point]]:
        return list(zip(self.goods, layout.tile_points(self.id, len(self.goods) + self.gone), strict=False))

    @property
    def ripples(self) -> list[Point]:
        return layout.tile_points(self.id, len(self.goods) + self.gone)[len(self.goods) :]


class Cutter(Struct, frozen=True, array_like=True):
    id: str
    seat: int
    space: str
    at: Point
    crowd: int
    in_open_water: bool


class Trace(Struct, frozen=True, array_like=True):
    """One of the last turn's moves on the chart."""

    seat: int
    at: Point
    course: str | None
    start: Point | None
    latest: bool


class Captain(Struct, frozen=True, array_like=True):
    seating: Seating
    captain: Json
    is_own: bool
    is_deciding: bool
    actions_left: int | None
    score: int | None
    touched: tuple[str | None, str | None]


class Board:
    chart, layout, spoken, words = chart, layout, spoken, words
    fills = staticmethod(scoring.fills)
    advice = staticmethod(prompts.advice)

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @cached_property
    def spaces(self) -> dict[str, Space]:
        state = self._scene.state
        drawn = {event.data["space"] for event in self._scene.last_step if event.type == "TileDrawn"}
        fished = Counter(move.data["space"] for move in self._moves if move.type == "TileFished")
        spaces = {}
        for id, space in chart.SPACES.items():
            goods = state["sea" if space.depth else "demand"][id]
            gone = min(fished[id], max(0, space.depth - len(goods))) if id in fished else 0
            spaces[id] = Space(id, goods, gone, id in drawn, id in self._fleets)
        return spaces

    @cached_property
    def cutters(self) -> list[Cutter]:
        origins, cutters = recent_moves.origins(self._scene.log), []
        for id, seats in self._fleets.items():
            is_open = not self.spaces[id].goods and not self.spaces[id].gone
            for index, seat in enumerate(seats):
                name, at = (
                    f"{seat}-{origins.get((seat, id), id)}",
                    layout.mooring(id, index, len(seats), not is_open),
                )
                cutters.append(Cutter(name, seat, id, at, len(seats), is_open))
        # A fixed order, so that morphing never moves an element in mid-glide.
        return sorted(cutters, key=lambda cutter: cutter.id)

    @property
    def targets(self) -> list[tuple[str, Control, str | None]]:
        """Each space that can be pressed, with the id of the cutter that this takes hold of."""
        scene = self._scene
        cutters = (scene.spectators or scene).once(Board).cutters if self.actions.end_turn else []
        own = {cutter.space: cutter.id for cutter in cutters if cutter.seat == scene.seat}
        return [(space, control, own.get(space)) for space, control in self.actions.spaces.items()]

    @property
    def traces(self) -> list[Trace]:
        return _traces(self._moves)

    @property
    def panels(self) -> list[scoring.Panel]:
        return scoring.panels(self._scene)

    def captain(self, seat: int) -> Captain:
        scene, view, state = self._scene, self._scene.view, self._scene.state
        is_deciding = seat in view["waiting_for"]
        moves = (scene.spectators.once(Board) if scene.spectators else self)._moves
        return Captain(
            scene.seating(seat),
            state["captains"][seat],
            seat == view["seat"],
            is_deciding,
            state["actions_left"] if is_deciding and state["phase"] == "actions" else None,
            view["result"] and view["result"]["scores"][seat],
            scoring.touched(next((move for move in reversed(moves) if move.seat == seat), None)),
        )

    @property
    def actions(self) -> Actions:
        return actions_of(self._scene)

    @cached_property
    def company(self) -> Company | None:
        return company(self._scene)

    @property
    def to_launch(self) -> int:
        return prompts.to_launch(self._scene) if self._scene.state["phase"] == "launch" else 0

    @property
    def spots(self) -> dict[str, Spot]:
        return layout.spots(self._scene)

    @cached_property
    def _moves(self) -> list[Event]:
        return recent_moves.last_moves(self._scene.log)

    @cached_property
    def _fleets(self) -> dict[str, list[int]]:
        fleets: dict[str, list[int]] = {}
        for seat, captain in enumerate(self._scene.state["captains"]):
            for space in captain["cutters"]:
                fleets.setdefault(space, []).append(seat)
        return fleets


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
