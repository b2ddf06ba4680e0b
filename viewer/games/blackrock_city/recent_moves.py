"""What the board shows from the log: the last moves, and the last round's outcome."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from events.blackrock_city import facts
from events.chain import Event
from events.facts import Fact
from viewer.games.blackrock_city.layout import Ride, rides
from viewer.games.blackrock_city.narration import Line, facts_of, tell_briefly
from viewer.games.scene import Scene

MARKED = ("SheriffRode", "LeaderRode", "GangHit", "HourglassRanOut")


@dataclass(frozen=True)
class LastMoves:
    """All that has happened since the gang that is to decide last did."""

    seats: set[int]
    earlier_rides: list[Ride]
    latest_rides: list[Ride]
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


def latest_facts(scene: Scene) -> list[Fact]:
    return facts_of(scene.last_step)


def last_moves(scene: Scene) -> LastMoves:
    step, awaited = scene.last_step, scene.view["waiting_for"]
    earlier: list[Event] = []
    if awaited and not _is_decision_of(step[0], awaited[0]):
        for event in islice(reversed(scene.log), len(step), None):
            earlier.insert(0, event)
            # Its own bid is no news to it, but how that ended a round is.
            if _is_decision_of(event, awaited[0]):
                earlier = [each for each in earlier if each.step > event.step or each.type == "LeaderRode"]
                break
    before = facts_of(event for event in earlier if event.type in MARKED)
    latest = scene.once(latest_facts)
    return LastMoves(
        {event.seat for event in (*earlier, step[0]) if "move" in event.data and event.seat is not None},
        rides(before),
        rides(latest),
        {fact.gang for fact in before + latest if isinstance(fact, facts.GangHit | facts.HourglassRanOut)},
    )


def _is_decision_of(event: Event, seat: int) -> bool:
    return event.type in ("BidMade", "GangPassed", "GangPostponed") and event.data["gang"] == seat


def last_outcome(scene: Scene) -> Outcome | None:
    undecided = (
        bool(scene.playable and scene.view["waiting_for"])
        and scene.seat is not None
        and scene.state["gangs"][scene.seat]["stance"] == "waiting"
    )
    outcome = (scene.spectators or scene).once(_outcome)
    return outcome and replace(outcome, fresh=outcome.fresh or undecided)


def _outcome(scene: Scene) -> Outcome | None:
    for events in _ended_rounds(scene):
        types = [event.type for event in events]
        if "LeaderRode" in types:
            bids = [fact for fact in facts_of(events) if isinstance(fact, facts.BidMade)]
            return Outcome(
                events[-1].data["round"],
                sorted(((bid.bandits.number, bid.gang) for bid in bids), reverse=True),
                tell_briefly(facts_of(events[types.index("LeaderRode") :]), scene),
                fresh=events[-1].step == scene.last_step[0].step,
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
