"""From what a gang has seen to a whole position: only the loot behind rivals' screens is missing."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from events.blackrock_city.preview import ring_from_view
from events.blackrock_city.state import Gang, Ring
from events.blackrock_city.towns import SILVER, TOWNS
from events.canonical import Json
from events.chain import Event


def imagine(view: Json, log: Sequence[Event]) -> Callable[[Random], Ring]:
    ring, seat = ring_from_view(view["state"], view["options"]), view["seat"]
    gangs = list(ring.gangs)
    rivals = [other for other in range(len(gangs)) if other != seat]
    attacks = 0
    for event in log:
        data = event.data
        if event.type == "LeaderRode":
            # Only the order of attacks matters, so a branch may count them from its own start.
            attacks += 1
            gangs[data["gang"]] = replace(gangs[data["gang"]], last_attack=attacks)
        elif event.type == "TownRobbed" and data["gang"] != seat:
            gangs[data["gang"]] = _richer(gangs[data["gang"]], gold=data["gold"])
        elif event.type == "SilverTaken" and data["gang"] != seat:
            gangs[data["gang"]] = _richer(gangs[data["gang"]], silver=1)

    # A branch's log begins in mid-game. The board still shows roughly how much was taken before.
    robbed = sum(TOWNS[ring.towns[town]].front.gold for town in ring.flipped)
    lost_gold = max(0, robbed - sum(gang.gold for gang in gangs))
    lost_silver = SILVER - ring.silver - sum(gang.silver for gang in gangs)

    def guess(dice: Random) -> Ring:
        guessed = list(gangs)
        for rival in dice.choices(rivals, k=lost_gold):
            guessed[rival] = _richer(guessed[rival], gold=1)
        for rival in dice.choices(rivals, k=lost_silver):
            guessed[rival] = _richer(guessed[rival], silver=1)
        return replace(ring, gangs=tuple(guessed))

    return guess


def _richer(gang: Gang, gold: int = 0, silver: int = 0) -> Gang:
    return replace(gang, gold=gang.gold + gold, silver=gang.silver + silver)
