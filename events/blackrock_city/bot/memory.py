"""From what a gang has seen to a whole position: only the loot behind rivals' screens is missing."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.state import Gang, Ring
from events.blackrock_city.towns import SILVER, TOWNS
from events.canonical import Json
from events.chain import Event


def imagine(view: Json, log: Sequence[Event]) -> Callable[[Random], Ring]:
    seen, seat = view["state"], view["seat"]
    gangs = [_gang(gang) for gang in seen["gangs"]]
    rivals = [other for other in range(len(gangs)) if other != seat]
    rounds = 0
    for event in log:
        data = event.data
        if event.type == "LeaderRode":
            rounds += 1
            gangs[data["gang"]] = replace(gangs[data["gang"]], last_attack=rounds)
        elif event.type == "TownRobbed" and data["gang"] != seat:
            gangs[data["gang"]] = _richer(gangs[data["gang"]], gold=data["gold"])
        elif event.type == "SilverTaken" and data["gang"] != seat:
            gangs[data["gang"]] = _richer(gangs[data["gang"]], silver=1)
    flipped = tuple(position for position, town in enumerate(seen["towns"]) if town["flipped"])
    ring = Ring(
        gangs=tuple(gangs),
        hourglass_seconds=None,
        towns=tuple(town["id"] for town in seen["towns"]),
        flipped=flipped,
        round=seen["round"],
        active=seen["active"],
        sheriff=seen["sheriff"],
        leader=seen["leader"]["seat"],
        leader_town=seen["leader"]["town"],
        silver=seen["silver"],
        prisoners=seen["prisoners"],
    )
    # A branch's log begins in mid-game. The board still shows roughly how much was taken before.
    lost_gold = sum(TOWNS[ring.towns[town]].front.gold for town in flipped) - sum(g.gold for g in gangs)
    lost_silver = SILVER - ring.silver - sum(gang.silver for gang in gangs)

    def guess(dice: Random) -> Ring:
        if lost_gold <= 0 and not lost_silver:
            return ring
        guessed = list(gangs)
        for rival in dice.choices(rivals, k=max(0, lost_gold)):
            guessed[rival] = _richer(guessed[rival], gold=1)
        for rival in dice.choices(rivals, k=lost_silver):
            guessed[rival] = _richer(guessed[rival], silver=1)
        return replace(ring, gangs=tuple(guessed))

    return guess


def _gang(seen: Json) -> Gang:
    bid = Bandits(**seen["bid"]) if seen["bid"] else None
    return Gang(Bandits(**seen["home"]), bid, seen["stance"], 0, seen["gold"] or 0, seen["silver"] or 0)


def _richer(gang: Gang, gold: int = 0, silver: int = 0) -> Gang:
    return replace(gang, gold=gang.gold + gold, silver=gang.silver + silver)
