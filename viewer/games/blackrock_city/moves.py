"""Moves and steps, as the log, the replay and disputes need them."""

from collections.abc import Sequence

from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.preview import preview, ring_from_view
from events.canonical import Json
from events.chain import Event
from viewer.games.blackrock_city.layout import rides
from viewer.games.blackrock_city.words import mix
from viewer.games.scene import Mark, Scene
from viewer.render.language import _

RULES_BEHIND = {
    "TownsLaid": ("BC-1", "BC-2"),
    "BidMade": ("BC-4",),
    "GangPostponed": ("BC-5",),
    "SheriffRode": ("BC-7",),
    "GangHit": ("BC-8",),
    "LeaderRode": ("BC-9",),
    "BidsCameHome": ("BC-10",),
    "RobberyFoiled": ("BC-11",),
    "TownRobbed": ("BC-11",),
    "SilverTaken": ("BC-12",),
    "HourglassTurned": ("BC-13",),
    "HourglassRanOut": ("BC-14",),
    "BanditReturned": ("BC-14",),
    "GameEnded": ("BC-15", "BC-16"),
}


def describe_move(move: Json, scene: Scene) -> str:
    match move["type"]:
        case "bid":
            bid = _bandits(move)
            return _("Bid %(number)s: %(mix)s", number=bid.number, mix=mix(bid))
        case "postpone":
            return _("Postpone, and bid later in this round")
        case "pass":
            return _("Pass, and stay out of this round")
    return _("Turn the hourglass")


def move_marks(move: Json, seat: int, scene: Scene) -> list[Mark]:
    """The sheriff's ride, and the leader's as the bids would stand. A refused bid has neither."""
    if move["type"] != "bid":
        return []
    ring, bid = ring_from_view(scene.state, scene.view["options"]), _bandits(move)
    if not bid.number or bid.number in ring.bids or bid not in ring.gangs[seat].home:
        return []
    ahead = preview(ring, seat, bid)
    return [
        Mark(ring.towns[ride.origin], ring.towns[ride.to], "played")
        if ride.rider == "sheriff"
        else Mark(ring.towns[ride.to], kind="played")
        for ride in rides([*ahead.at_once, *ahead.resolution])
    ]


def rules_applied(events: Sequence[Event]) -> list[str]:
    rules: list[str] = []
    for event in events:
        if event.type == "GangPassed":
            rules.append("BC-3" if event.data["forced"] else "BC-6")
        rules += RULES_BEHIND.get(event.type, ())
    return list(dict.fromkeys(rules))


def round_begun(event: Event) -> int | None:
    return event.data["round"] if event.type == "RoundBegan" else None


def landmark(event: Event) -> tuple[str, str] | None:
    match event.type:
        case "TownRobbed":
            return "robbery", _("A town is robbed")
        case "RobberyFoiled":
            return "robbery", _("A robbery fails")
        case "HourglassTurned":
            return "hourglass", _("The hourglass is turned")
        case "HourglassRanOut":
            return "hourglass", _("The hourglass runs out")
    return None


def _bandits(move: Json) -> Bandits:
    return Bandits(*(move[kind] for kind in KINDS))
