"""What the board shows from the log: the last move, and the last round's outcome."""

from collections.abc import Iterator
from dataclasses import dataclass

from events.blackrock_city import facts
from events.chain import Event
from viewer.games.blackrock_city.layout import Ride, rides
from viewer.games.blackrock_city.narration import Line, facts_of, tell_briefly
from viewer.games.scene import Scene


@dataclass(frozen=True)
class LastMove:
    seat: int | None
    rides: list[Ride]
    hurt: set[int]
    """The gangs that took a hit or lost a bandit to the hourglass."""


@dataclass(frozen=True)
class Outcome:
    round: int
    bids: list[tuple[int, int]]
    """Numbers and their gangs, highest first. A branch's log may lack some of its first round's."""
    lines: list[Line]
    fresh: bool
    """Whether it is still news: until a player has decided in the next round, or else for one move."""


def last_move(scene: Scene) -> LastMove:
    step = scene.last_step
    happened = facts_of(step)
    return LastMove(
        step[0].seat if "move" in step[0].data else None,
        rides(happened),
        {fact.gang for fact in happened if isinstance(fact, facts.GangHit | facts.HourglassRanOut)},
    )


def last_outcome(scene: Scene) -> Outcome | None:
    undecided = (
        bool(scene.playable and scene.view["waiting_for"])
        and scene.seat is not None
        and scene.state["gangs"][scene.seat]["stance"] == "waiting"
    )
    for events in _ended_rounds(scene):
        types = [event.type for event in events]
        if "LeaderRode" in types:
            bids = [fact for fact in facts_of(events) if isinstance(fact, facts.BidMade)]
            return Outcome(
                events[-1].data["round"],
                sorted(((bid.bandits.number, bid.gang) for bid in bids), reverse=True),
                tell_briefly(facts_of(events[types.index("LeaderRode") :]), scene),
                fresh=undecided or events[-1].step == scene.last_step[0].step,
            )
    return None


def last_attacks(scene: Scene) -> dict[int, int]:
    """The last round that each gang won, as far as the log goes back."""
    rounds: dict[int, int] = {}
    for events in _ended_rounds(scene):
        for event in events:
            if event.type == "LeaderRode":
                rounds.setdefault(event.data["gang"], events[-1].data["round"])
    return rounds


def _ended_rounds(scene: Scene) -> Iterator[list[Event]]:
    """Each round's events up to its RoundEnded, the latest round first. It reads no further than asked."""
    backwards: list[Event] = []
    for event in reversed(scene.log):
        if event.type == "RoundEnded":
            if backwards:
                yield backwards[::-1]
            backwards = [event]
        elif backwards:
            backwards.append(event)
    if backwards:
        yield backwards[::-1]
