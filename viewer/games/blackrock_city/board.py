"""Everything that the templates draw, from one scene."""

from dataclasses import dataclass
from functools import cached_property

from events.blackrock_city.bandits import KINDS, Bandits, Kind
from events.blackrock_city.preview import ring_from_view
from events.blackrock_city.state import Gang
from viewer.games.blackrock_city import layout, spoken
from viewer.games.blackrock_city.controls.bid import hand_of
from viewer.games.blackrock_city.controls.forecast import forecast_for
from viewer.games.blackrock_city.recent_moves import last_move, last_outcome
from viewer.games.blackrock_city.scoring import Count, final_count
from viewer.games.scene import Scene
from viewer.render.language import _


@dataclass(frozen=True)
class Panel:
    seat: int
    gang: Gang
    home: list[Kind]
    bid: list[Kind]
    active: bool
    stance: str
    screened: bool
    spoken: str


class Board:
    places = layout.PLACES
    lanes = layout.LANES
    degrees_a_town = layout.DEGREES_A_TOWN

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.ring = ring_from_view(scene.state, scene.view["options"])
        self.towns = layout.cards(self.ring)
        self.spots = layout.spots(scene)
        self.deadline: int | None = scene.view["deadlines"]["hourglass"]
        self.hand = hand_of(scene, self.ring)
        self.forecast = forecast_for(self.hand) if self.hand else None
        self.last = last_move(scene)
        self.outcome = last_outcome(scene)
        self.overview = spoken.overview(scene, self.ring)
        self.panels = [self._panel(seat, gang) for seat, gang in enumerate(self.ring.gangs)]

    @cached_property
    def count(self) -> Count | None:
        return final_count(self._scene)

    def _panel(self, seat: int, gang: Gang) -> Panel:
        scene = self._scene
        active = seat in scene.view["waiting_for"]
        return Panel(
            seat,
            gang,
            _lined_up(gang.home),
            _lined_up(gang.bid or Bandits()),
            active,
            _stance(gang, active),
            screened=scene.state["gangs"][seat]["gold"] is None,
            spoken=spoken.gang_in_words(scene, self.ring, seat),
        )


def _lined_up(bandits: Bandits) -> list[Kind]:
    return [kind for kind, number in zip(KINDS, bandits.counts, strict=True) for _each in range(number)]


def _stance(gang: Gang, active: bool) -> str:
    if active:
        return _("must bid") if gang.stance == "postponed" else _("deciding")
    return {"postponed": _("postponed"), "passed": _("passed")}.get(gang.stance, "")
