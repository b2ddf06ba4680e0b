"""A scene, laid out for the templates. Each part is worked out only if it is drawn."""

from collections import Counter
from collections.abc import Sequence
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
    """How many tiles the marked turns took."""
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
    """A marked move on the chart."""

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
        moves = (move for moves in self._marked.values() for move in moves)
        fished = Counter(move.data["space"] for move in moves if move.type == "TileFished")
        spaces = {}
        for id, space in chart.SPACES.items():
            goods = state["sea" if space.depth else "demand"][id]
            gone = min(fished[id], max(0, space.depth - len(goods))) if id in fished else 0
            spaces[id] = Space(id, goods, gone, id in self._fleets)
        return spaces

    @cached_property
    def cutters(self) -> list[Cutter]:
        cutters = []
        for id, seats in self._fleets.items():
            is_open = not self.spaces[id].goods and not self.spaces[id].gone
            for index, seat in enumerate(seats):
                name, at = (
                    f"{seat}-{self._recent.origin(seat, id)}",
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
    def traces(self) -> list[tuple[int, list[Trace]]]:
        """By seat, so that a move changes only its own captain's."""
        made = ((seat, _traces(moves, self._recent.last)) for seat, moves in sorted(self._marked.items()))
        return [(seat, traces) for seat, traces in made if traces]

    @property
    def panels(self) -> list[scoring.Panel]:
        return scoring.panels(self._scene)

    def captain(self, seat: int) -> Captain:
        scene, view, state = self._scene, self._scene.view, self._scene.state
        is_deciding = seat in view["waiting_for"]
        return Captain(
            scene.seating(seat),
            state["captains"][seat],
            seat == view["seat"],
            is_deciding,
            state["actions_left"] if is_deciding and state["phase"] == "actions" else None,
            view["result"] and view["result"]["scores"][seat],
            scoring.touched(self._marked.get(seat, ())),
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
    def _recent(self) -> recent_moves.Recent:
        return recent_moves.of(self._scene)

    @cached_property
    def _marked(self) -> dict[int, tuple[Event, ...]]:
        """At a live table every captain's latest turn, and in a replay only the last."""
        moves, last = self._recent.moves, self._recent.last
        if self._scene.connected is not None:
            return moves
        return {last.data["captain"]: moves[last.data["captain"]]} if last else {}

    @cached_property
    def _fleets(self) -> dict[str, list[int]]:
        fleets: dict[str, list[int]] = {}
        for seat, captain in enumerate(self._scene.state["captains"]):
            for space in captain["cutters"]:
                fleets.setdefault(space, []).append(seat)
        return fleets


def _traces(moves: Sequence[Event], last: Event | None) -> list[Trace]:
    traces = []
    for move in moves:
        data = move.data
        if space := data.get("harbour") or data.get("to") or data.get("space"):
            at, start = layout.CENTRES[space], layout.CENTRES.get(data.get("origin", ""))
            traces.append(Trace(at, layout.course(start, at) if start else None, start, move is last))
    return traces
