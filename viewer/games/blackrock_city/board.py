"""Everything that the templates draw, from one scene."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from events.blackrock_city.bandits import KINDS, Bandits, Kind
from events.blackrock_city.preview import ring_from_view
from events.blackrock_city.state import Gang
from events.blackrock_city.towns import TOWNS
from viewer.games.blackrock_city import layout, spoken
from viewer.games.blackrock_city.controls.bid import hand_of
from viewer.games.blackrock_city.controls.forecast import Forecast, forecast_for
from viewer.games.blackrock_city.recent_moves import LastMoves, Outcome, last_moves, last_outcome
from viewer.games.blackrock_city.scoring import Count, final_count
from viewer.games.presenter import Spot
from viewer.games.scene import Scene
from viewer.render.language import _


@dataclass(frozen=True)
class Panel:
    home: list[Kind]
    bid: list[Kind]
    active: bool
    stance: str
    spoken: str


class Board:
    places = layout.PLACES
    lanes = layout.LANES
    degrees_a_town = layout.DEGREES_A_TOWN

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._public = scene.spectators.once(Board) if scene.spectators else None
        self.ring = ring_from_view(scene.state, scene.view["options"])
        self.deadline: int | None = scene.view["deadlines"]["hourglass"]
        self.hand = hand_of(scene, self.ring)

    @staticmethod
    def card(town: str, flipped: bool) -> layout.TownCard:
        return layout.TownCard(TOWNS[town], flipped)

    @property
    def towns(self) -> list[layout.TownCard]:
        return layout.cards(self.ring)

    @property
    def spots(self) -> Mapping[str, Spot]:
        return layout.spots(self._scene)

    @cached_property
    def forecast(self) -> Forecast | None:
        return forecast_for(self.hand) if self.hand else None

    @cached_property
    def last(self) -> LastMoves:
        return self._public.last if self._public else last_moves(self._scene)

    @cached_property
    def outcome(self) -> Outcome | None:
        return last_outcome(self._scene)

    @property
    def overview(self) -> list[str]:
        return spoken.overview(self._scene, self.ring)

    @cached_property
    def count(self) -> Count | None:
        return final_count(self._scene)

    def panel(self, seat: int) -> Panel:
        gang, active = self.ring.gangs[seat], seat in self._scene.view["waiting_for"]
        told = spoken.gang_in_words(self._scene, self.ring, seat)
        return Panel(
            _lined_up(gang.home), _lined_up(gang.bid or Bandits()), active, _stance(gang, active), told
        )


def _lined_up(bandits: Bandits) -> list[Kind]:
    return [kind for kind, number in zip(KINDS, bandits.counts, strict=True) for _each in range(number)]


def _stance(gang: Gang, active: bool) -> str:
    if active:
        return _("must bid") if gang.stance == "postponed" else _("deciding")
    return {"postponed": _("postponed"), "passed": _("passed")}.get(gang.stance, "")
