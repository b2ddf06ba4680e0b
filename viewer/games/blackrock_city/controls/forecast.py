"""What the picked bid would bring about, or, with none picked, the bids as they stand."""

from dataclasses import dataclass

from events.blackrock_city import facts
from events.blackrock_city.preview import preview
from viewer.games.blackrock_city.controls.bid import Hand
from viewer.games.blackrock_city.layout import Ride, point_beside, rides
from viewer.games.blackrock_city.narration import Line, tell_briefly
from viewer.games.blackrock_city.words import town_name
from viewer.render.language import _


@dataclass(frozen=True)
class Forecast:
    at_once: list[Line]
    heading: str
    resolution: list[Line]
    rides: list[Ride]
    warnings: list[tuple[str, tuple[float, float]]]
    """Icons for the ring, and their places: the sheriff's hit, and a robbery that would fail."""


def forecast_for(hand: Hand) -> Forecast | None:
    scene, bid = hand.scene, hand.trial
    ahead = preview(hand.ring, hand.seat, bid)
    if not ahead.resolution:
        return None
    at_once = tell_briefly(ahead.at_once[1:], scene)
    if bid and not bid.uncrossed:
        town = town_name(scene, hand.ring.sheriff)
        at_once = [Line("sheriff", _("The sheriff stays in %(town)s.", town=town))]
    if not bid:
        heading = _("If the round ended now")
    elif ahead.certain:
        heading = _("Then the round ends")
    else:
        heading = _("Then, if nobody else bids")
    warnings = []
    if any(isinstance(fact, facts.GangHit) for fact in ahead.at_once):
        warnings.append(("ambush", point_beside(hand.ring.leader_town)))
    if any(isinstance(fact, facts.RobberyFoiled) for fact in ahead.resolution):
        warnings.append(("foiled", point_beside(ahead.after.leader_town)))
    trips = rides([*ahead.at_once, *ahead.resolution])
    return Forecast(at_once, heading, tell_briefly(ahead.resolution, scene), trips, warnings)
