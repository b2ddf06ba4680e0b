"""Facts as sentences. The log, the forecast and the last round's outcome all use the same ones."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from events.blackrock_city import BLACKROCK_CITY, facts
from events.blackrock_city.towns import Reward
from events.chain import Event
from events.facts import Fact, HourglassTurned
from events.table.reducer import fact_of
from viewer.games.blackrock_city.words import mix, of_kind, one_bandit, prize, town_name
from viewer.games.scene import Scene
from viewer.render.language import _, listed, n_


@dataclass(frozen=True)
class Line:
    icon: str
    text: str
    seat: int | None = None
    """The gang whose colour the icon takes."""
    is_hit: bool = False


def facts_of(events: Iterable[Event]) -> list[Fact]:
    return [fact_of(BLACKROCK_CITY, event) for event in events]


def narrate(events: Sequence[Event], scene: Scene) -> list[str]:
    return [line.text for line in tell(facts_of(events), scene)]


def tell(happened: Sequence[Fact], scene: Scene) -> list[Line]:
    ambush = any(isinstance(fact, facts.GangHit) and fact.cause == "ambush" for fact in happened)
    lines = []
    for forced, run in groupby(happened, lambda fact: isinstance(fact, facts.GangPassed) and fact.forced):
        if forced:
            lines.append(
                _forced_passes([fact.gang for fact in run if isinstance(fact, facts.GangPassed)], scene)
            )
        else:
            lines += [line for fact in run if (line := _line(fact, scene, ambush))]
    return lines


def tell_briefly(happened: Sequence[Fact], scene: Scene) -> list[Line]:
    """For the board, where room is short: a hit shares the line of what caused it."""
    lines: list[Line] = []
    for line in tell(happened, scene):
        if line.is_hit:
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {line.text}")
        else:
            lines.append(line)
    return lines


def _line(fact: Fact, scene: Scene, ambush: bool) -> Line | None:
    seat: int | None = getattr(fact, "gang", None)
    name = "" if seat is None else scene.names[seat]
    match fact:
        case facts.TownsLaid():
            return Line("gold", _("The twelve towns are laid in a ring."))
        case facts.BidMade(bandits=bid) if bid.number in bid.counts:
            return Line("healthy", _("%(name)s bids %(mix)s.", name=name, mix=mix(bid)), seat)
        case facts.BidMade(bandits=bid):
            text = _("%(name)s bids %(number)s: %(mix)s.", name=name, number=bid.number, mix=mix(bid))
            return Line("healthy", text, seat)
        case facts.GangPostponed():
            return Line("healthy", _("%(name)s postpones.", name=name), seat)
        case facts.GangPassed():
            return Line("healthy", _("%(name)s passes.", name=name), seat)
        case facts.SheriffRode(steps, to):
            ride = {"distance": _towns(steps), "town": town_name(scene, to)}
            return Line("sheriff", _("The sheriff rides %(distance)s to %(town)s.", **ride))
        case facts.GangHit():
            return Line("ambush", _hit(fact, name), is_hit=True)
        case facts.LeaderRode():
            return Line("leader", _ride(fact, name, town_name(scene, fact.to)), seat)
        case facts.BidsCameHome(wounded, died) if any(wounded) or any(died):
            return Line("grave" if any(died) else "wounded", " ".join(_tolls(wounded, died, scene)))
        case facts.RobberyFoiled():
            return Line("foiled", _foiled(fact, name, town_name(scene, fact.town)), seat)
        case facts.TownRobbed():
            return _robbery(fact, name, town_name(scene, fact.town), ambush)
        case facts.SilverTaken():
            return Line("silver", _("%(name)s bid second highest and takes 1 silver.", name=name))
        case HourglassTurned(turner, on):
            names = {"name": scene.names[turner], "rival": scene.names[on]}
            return Line("clock", _("%(name)s turns the hourglass on %(rival)s.", **names))
        case facts.HourglassRanOut(bandit=kind):
            text = _("The sand runs out: %(name)s loses %(bandit)s.", name=name, bandit=one_bandit(kind))
            return Line("grave", text)
        case facts.BanditReturned(bandit=kind):
            text = _("After a ruling, %(name)s gets %(bandit)s back.", name=name, bandit=one_bandit(kind))
            return Line("heal", text)
    return None


def _forced_passes(seats: Sequence[int], scene: Scene) -> Line:
    names = listed([scene.names[seat] for seat in seats])
    if len(seats) == 1:
        return Line("healthy", _("%(name)s cannot bid, and passes.", name=names))
    return Line("healthy", _("%(names)s cannot bid, and pass.", names=names))


def _hit(hit: facts.GangHit, name: str) -> str:
    if hit.cause == "sheriff":
        return _("The sheriff hits %(name)s: %(harm)s.", name=name, harm=_harm(hit))
    return _("The ambush hits %(name)s: %(harm)s.", name=name, harm=_harm(hit))


def _harm(hit: facts.GangHit) -> str:
    match hit.bandit:
        case "healthy":
            return _("a bandit is wounded")
        case "healthy_crossed":
            return _("a crossed bandit is wounded")
        case "wounded":
            return _("a wounded bandit dies")
        case "wounded_crossed":
            return _("a wounded crossed bandit dies")
        case None:
            return _("nobody is at home")


def _towns(number: int) -> str:
    return n_("%(num)s town", "%(num)s towns", number)


def _ride(ride: facts.LeaderRode, name: str, town: str) -> str:
    words = {"name": name, "town": town, "distance": _towns(ride.highest - (ride.lowest or 0))}
    if ride.lowest is None:
        return _("%(name)s wins with the only bid and rides %(distance)s to %(town)s.", **words)
    arithmetic = f"{ride.highest} − {ride.lowest} = {words['distance']}"
    words["distance"] = arithmetic.replace(" ", "\N{NO-BREAK SPACE}")
    return _("%(name)s wins the round and rides %(distance)s to %(town)s.", **words)


def _tolls(wounded: Sequence[int], died: Sequence[int], scene: Scene) -> Iterator[str]:
    yield _("The bandits ride home.")
    for name, hurt, dead in zip(scene.names, wounded, died, strict=False):
        toll = [of_kind("wounded", hurt)] if hurt else []
        if dead:
            toll.append(n_("%(num)s dead", "%(num)s dead", dead))
        if toll:
            yield f"{name}: {listed(toll)}."


def _foiled(foiled: facts.RobberyFoiled, name: str, town: str) -> str:
    if foiled.cause == "sheriff":
        return _("The sheriff is in %(town)s, so %(name)s gets nothing.", name=name, town=town)
    return _("Only one gang bid, and %(town)s has been robbed before, so it gets nothing.", town=town)


def _robbery(robbery: facts.TownRobbed, name: str, town: str, ambush: bool) -> Line:
    taken = Reward(robbery.gold, robbery.prisoners, robbery.healed + robbery.healed_crossed, int(ambush))
    icon = next((kind for kind in Reward.__struct_fields__ if getattr(taken, kind)), "foiled")
    return Line(
        icon, _("%(name)s robs %(town)s and gets %(prize)s.", name=name, town=town, prize=prize(taken))
    )
