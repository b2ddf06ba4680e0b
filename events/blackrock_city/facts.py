"""What can happen in Blackrock City. All of it happens in the open."""

from typing import ClassVar, Literal

from events.blackrock_city.bandits import Bandits, Kind
from events.facts import OpenFact


class TownsLaid(OpenFact, frozen=True):
    by_chance: ClassVar[bool] = True
    towns: tuple[str, ...]


class TurnBegan(OpenFact, frozen=True):
    opens_decision: ClassVar[bool] = True
    gang: int


class BidMade(OpenFact, frozen=True):
    gang: int
    bandits: Bandits


class GangPostponed(OpenFact, frozen=True):
    gang: int


class GangPassed(OpenFact, frozen=True):
    gang: int
    forced: bool


class SheriffRode(OpenFact, frozen=True):
    steps: int
    to: int


class GangHit(OpenFact, frozen=True):
    gang: int
    cause: Literal["sheriff", "ambush"]
    bandit: Kind | None
    """What the bandit was before the hit; None with nobody at home."""


class LeaderRode(OpenFact, frozen=True):
    gang: int
    highest: int
    lowest: int | None
    """None for a lone bid."""
    origin: int
    to: int


class BidsCameHome(OpenFact, frozen=True):
    wounded: tuple[int, ...]
    died: tuple[int, ...]


class RobberyFoiled(OpenFact, frozen=True):
    gang: int
    town: int
    cause: Literal["sheriff", "lone_bid"]


class TownRobbed(OpenFact, frozen=True):
    gang: int
    town: int
    gold: int
    prisoners: int
    healed: int
    healed_crossed: int


class SilverTaken(OpenFact, frozen=True):
    gang: int


class RoundEnded(OpenFact, frozen=True):
    round: int


class RoundBegan(OpenFact, frozen=True):
    round: int


class HourglassRanOut(OpenFact, frozen=True):
    gang: int
    bandit: Kind


class BanditReturned(OpenFact, frozen=True):
    gang: int
    bandit: Kind
