"""The ring as it is drawn. It is centred on 0,0, with position 0 at the top."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from math import cos, radians, sin

from msgspec.structs import asdict

from events.blackrock_city import facts
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS, Reward, Town
from events.facts import Fact
from viewer.games.blackrock_city.words import prize
from viewer.games.presenter import Spot
from viewer.games.scene import Scene
from viewer.render.language import _

DEGREES_A_TOWN = 360 // len(TOWNS)
TOWN_CIRCLE = 240
TOWN_RADIUS = 56
LANES = {"leader": 152, "sheriff": 113}


def point(position: float, radius: int) -> tuple[float, float]:
    angle = radians(position * DEGREES_A_TOWN)
    return round(radius * sin(angle), 1), round(-radius * cos(angle), 1)


def point_beside(position: int) -> tuple[float, float]:
    """A place next to a leader who stands at this position."""
    return point(position + 0.3, LANES["leader"] + 6)


PLACES = [point(position, TOWN_CIRCLE) for position in range(len(TOWNS))]


@dataclass(frozen=True)
class TownCard:
    town: Town
    flipped: bool = False

    @property
    def up(self) -> Reward:
        return self.town.back if self.flipped else self.town.front

    @property
    def down(self) -> Reward:
        return self.town.front if self.flipped else self.town.back

    @property
    def sprite(self) -> str:
        return f"bc-{self.town.id}-{'back' if self.flipped else 'front'}"

    @property
    def name_width(self) -> int:
        """Set outright, so that the name fits its sign in any font."""
        return min(102, sum(5 if letter in " filrt" else 9 for letter in self.town.name))

    @property
    def turned(self) -> "TownCard":
        return TownCard(self.town, flipped=True)

    @property
    def tokens(self) -> tuple[list[tuple[str, int]], list[tuple[str, int]]]:
        """The upper side's rewards and the other's, each with its number."""
        return _tokens(self.up), _tokens(self.down)

    @cached_property
    def description(self) -> str:
        sides = {"town": self.town.name, "up": prize(self.up), "down": prize(self.down)}
        if self.flipped:
            return _("%(town)s, already robbed, gives %(up)s. Its front showed %(down)s.", **sides)
        return _("%(town)s gives %(up)s. Its back shows %(down)s.", **sides)


@dataclass(frozen=True)
class Ride:
    rider: str
    """A key of LANES."""
    origin: int
    steps: int
    seat: int | None = None

    @property
    def to(self) -> int:
        return (self.origin + self.steps) % len(TOWNS)

    @property
    def end(self) -> tuple[float, float]:
        return point(self.to, LANES[self.rider])

    @property
    def path(self) -> str:
        """An arc for each town, so that a ride can go more than once round."""
        lane = LANES[self.rider]
        start, *stops = (point(self.origin + step, lane) for step in range(self.steps + 1))
        return f"M{start[0]} {start[1]}" + "".join(f"A{lane} {lane} 0 0 1 {x} {y}" for x, y in stops)


def _tokens(reward: Reward) -> list[tuple[str, int]]:
    return [(kind, number) for kind, number in asdict(reward).items() if number] or [("nothing", 0)]


def every_card() -> list[TownCard]:
    return [TownCard(town, flipped) for town in TOWNS.values() for flipped in (False, True)]


def cards(ring: Ring) -> list[TownCard]:
    return [TownCard(TOWNS[town], position in ring.flipped) for position, town in enumerate(ring.towns)]


def rides(happened: Iterable[Fact]) -> list[Ride]:
    found = []
    for fact in happened:
        if isinstance(fact, facts.SheriffRode):
            found.append(Ride("sheriff", (fact.to - fact.steps) % len(TOWNS), fact.steps))
        elif isinstance(fact, facts.LeaderRode):
            found.append(Ride("leader", fact.origin, fact.highest - (fact.lowest or 0), fact.gang))
    return found


def spots(scene: Scene) -> dict[str, Spot]:
    return {
        town["id"]: Spot(TOWNS[town["id"]].name, x, y, TOWN_RADIUS)
        for town, (x, y) in zip(scene.state["towns"], PLACES, strict=True)
    }
