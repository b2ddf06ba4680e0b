"""How a step plays out on the ring."""

from events.blackrock_city import facts
from events.facts import Fact, HourglassTurned
from viewer.games.blackrock_city.layout import DEGREES_A_TOWN
from viewer.games.blackrock_city.recent_moves import latest_facts
from viewer.games.cues import Cues
from viewer.games.scene import Scene
from viewer.render.language import _

FLIGHT_MS = 450
HOP_MS = 190
TURN_MS = 500
NEXT_MS = 90
BEAT_MS = 400
VERDICT_MS = 1100


def cue(cues: Cues, scene: Scene) -> None:
    happened = scene.once(latest_facts)
    for fact in happened:
        _fact(cues, fact, scene)
    if any(isinstance(fact, facts.SheriffRode | facts.LeaderRode) for fact in happened):
        cues.show(cues.place("latest-tracks"))


def _fact(cues: Cues, fact: Fact, scene: Scene) -> None:
    def gang(seat: int) -> str:
        return cues.place(f"gang-{seat}")

    def town(position: int) -> str:
        return cues.place(scene.state["towns"][position]["id"])

    match fact:
        case facts.BidMade(seat):
            cues.fly(FLIGHT_MS, "bc-healthy", [gang(seat), cues.place(f"stake-{seat}")], seat=seat)
            cues.wait(FLIGHT_MS)
            cues.sound("token")
            cues.swell(cues.place(f"stake-{seat}"))
        case facts.GangPassed(seat, False) | facts.GangPostponed(seat):
            cues.swell(cues.place(f"stake-{seat}"))
        case facts.SheriffRode(steps, to):
            _ride(cues, "sheriff", steps)
            cues.show(f"{town(to)} > use + use")
        case facts.LeaderRode(seat, highest, lowest, _origin, to):
            text = _("%(name)s wins the round", name=scene.names[seat])
            cues.announce(VERDICT_MS, "bc-leader", text, cues.place("hub"), seat)
            cues.wait(VERDICT_MS - BEAT_MS)
            _ride(cues, "leader", highest - (lowest or 0))
            cues.show(f"{town(to)} > .bc-camp")
        case facts.GangHit(seat, _cause, bandit) if bandit:
            _shot(cues, bandit, gang(seat), seat)
        case facts.HourglassRanOut(seat, bandit):
            _shot(cues, bandit, gang(seat), seat)
        case facts.BidsCameHome(_wounded, died):
            for seat in (seat for seat, dead in enumerate(died) if dead):
                cues.fall("bc-wounded", gang(seat), seat)
        case facts.RobberyFoiled(_seat, position):
            cues.sound("foiled")
            cues.rise("bc-foiled", town(position))
            cues.wait(BEAT_MS)
        case facts.TownRobbed(seat, position):
            _robbery(cues, fact, town(position), gang(seat))
        case facts.SilverTaken(seat):
            cues.fly(FLIGHT_MS, "bc-silver", [cues.place("corners [data-about$=coach]"), gang(seat)])
            cues.wait(FLIGHT_MS)
            cues.swell(gang(seat))
        case facts.BanditReturned(seat):
            cues.rise("bc-heal", gang(seat))
        case HourglassTurned(turner):
            cues.fly(FLIGHT_MS, "bc-clock", [gang(turner), cues.place("hub")])


def _ride(cues: Cues, rider: str, towns: int) -> None:
    cues.ride(towns * HOP_MS, cues.place(rider), towns, DEGREES_A_TOWN)
    for _town in range(towns):
        cues.wait(HOP_MS)
        cues.sound("hoof")


def _shot(cues: Cues, bandit: str, gang: str, seat: int) -> None:
    cues.sound("shot")
    cues.shake(gang)
    cues.fall(f"bc-{bandit}", gang, seat)
    cues.wait(BEAT_MS)


def _robbery(cues: Cues, robbery: facts.TownRobbed, town: str, gang: str) -> None:
    loot = ["bc-gold"] * robbery.gold + ["bc-heal"] * (robbery.healed + robbery.healed_crossed)
    for sprite in loot:
        cues.fly(FLIGHT_MS, sprite, [town, gang])
        cues.wait(NEXT_MS)
    for _prisoner in range(robbery.prisoners):
        cues.fly(
            FLIGHT_MS, "bc-healthy", [cues.place("corners [data-about$=prisoners]"), gang], seat=robbery.gang
        )
        cues.wait(NEXT_MS)
    if loot or robbery.prisoners:
        cues.sound("sale")
    cues.turn(TURN_MS, town)
    cues.wait(TURN_MS)
