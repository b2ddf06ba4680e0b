"""A position. Branches store one as it stands, so its field names are a stored format."""

from typing import Literal

import msgspec

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.towns import CLOCKS, GANG, PRISONERS, SILVER
from events.canonical import Json

Stance = Literal["waiting", "postponed", "passed", "bid"]


class Gang(msgspec.Struct, frozen=True, gc=False):
    home: Bandits = GANG
    bid: Bandits | None = None
    stance: Stance = "waiting"
    clocks: int = CLOCKS
    gold: int = 0
    silver: int = 0
    last_attack: int = 0
    """The last round that this gang won, or 0."""


class Ring(msgspec.Struct, frozen=True, gc=False):
    gangs: tuple[Gang, ...]
    hourglass_seconds: int | None
    towns: tuple[str, ...] = ()
    flipped: tuple[int, ...] = ()
    over: bool = False
    round: int = 1
    active: int = 0
    sheriff: int = 0
    leader: int = 0
    leader_town: int = 0
    silver: int = SILVER
    prisoners: int = PRISONERS
    hourglass_by: int | None = None
    """The gang that turned the hourglass, while it runs."""
    hourglass_spent: bool = False
    """Whether it has been turned in this turn."""

    @property
    def bids(self) -> dict[int, int]:
        """The gang behind each number bid in this round."""
        return {gang.bid.number: seat for seat, gang in enumerate(self.gangs) if gang.bid}


def blank(seats: int, options: Json) -> Ring:
    return Ring(gangs=(Gang(),) * seats, hourglass_seconds=options["hourglass_seconds"])


def progress(ring: Ring) -> int:
    """In per cent, judged by the wounds that the bandits can still take."""

    def lives(bandits: Bandits) -> int:
        return bandits.number + bandits.after_wounds().number

    left = sum(lives(gang.home) + lives(gang.bid or Bandits()) for gang in ring.gangs)
    return 100 - 100 * left // (lives(GANG) * len(ring.gangs))


def waiting_for(ring: Ring) -> tuple[int, ...]:
    return () if ring.over else (ring.active,)
