"""The player's own bandits, and the bid that is being built from them."""

from dataclasses import dataclass
from functools import cached_property

from events.blackrock_city.bandits import KINDS, Bandits, Kind
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import GANG, PRISONERS
from events.canonical import Json
from viewer.games.blackrock_city.words import one_bandit
from viewer.games.scene import Scene
from viewer.render.language import _

LARGEST_GANG = GANG.number + PRISONERS
WORDS = {kind: [f"{kind}-{index}" for index in range(LARGEST_GANG)] for kind in KINDS}


@dataclass(frozen=True)
class Figure:
    kind: Kind
    word: str
    picked: bool

    @property
    def label(self) -> str:
        return one_bandit(self.kind).capitalize()


@dataclass(frozen=True)
class Hand:
    scene: Scene
    ring: Ring
    seat: int

    @property
    def may_pick(self) -> bool:
        """A gang that has yet to decide can try bids out while it waits for its turn."""
        return self.ring.gangs[self.seat].stance in ("waiting", "postponed")

    @cached_property
    def figures(self) -> list[Figure]:
        figures = []
        picks = set(self.scene.picks if self.may_pick else ())
        for kind, at_home in zip(KINDS, self.ring.gangs[self.seat].home.counts, strict=True):
            present, gone = WORDS[kind][:at_home], WORDS[kind][at_home:]
            # Bandits of a kind are alike, so another takes the place of a picked one that is gone.
            spare = [word for word in reversed(present) if word not in picks]
            picked = picks.union(spare[: len(picks.intersection(gone))])
            figures += [Figure(kind, word, word in picked) for word in present]
        return figures

    @cached_property
    def picked(self) -> list[str]:
        return [figure.word for figure in self.figures if figure.picked]

    @property
    def has_stale_picks(self) -> bool:
        """Then a press must replace the picks, as no toggle could take the stale ones away."""
        return not set(self.scene.picks) <= set(self.picked)

    def picks_after(self, pressed: Figure) -> str:
        return " ".join(figure.word for figure in self.figures if figure.picked != (figure is pressed))

    @cached_property
    def bid(self) -> Bandits:
        kinds = [figure.kind for figure in self.figures if figure.picked]
        return Bandits(*(kinds.count(kind) for kind in KINDS))

    @property
    def objection(self) -> str | None:
        """Why the picked bandits are no bid."""
        rival = self.ring.bids.get(self.bid.number)
        if rival is None:
            return None
        return _(
            "%(name)s has already bid %(number)s. No two bids may be the same size: pick more or fewer.",
            name=self.scene.names[rival],
            number=self.bid.number,
        )

    @property
    def trial(self) -> Bandits | None:
        """The picked bandits, if they would be a bid."""
        return self.bid if self.bid.number and self.bid.number not in self.ring.bids else None

    @cached_property
    def offers(self) -> dict[str, Json]:
        """The move behind each button that can be pressed, by its type."""
        bid: Json = {"type": "bid", **dict(zip(KINDS, self.bid.counts, strict=True))}
        return {move["type"]: move for move in self.scene.moves if move["type"] != "bid" or move == bid}


def hand_of(scene: Scene, ring: Ring) -> Hand | None:
    seat = scene.seat
    if seat is None or not scene.playable or scene.view["status"] != "playing" or scene.view["bots"][seat]:
        return None
    return Hand(scene, ring, seat)
