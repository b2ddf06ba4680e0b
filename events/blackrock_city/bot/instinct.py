"""A gang's rules of thumb: what each bid would bring if the round ended now, less the bandits it wears out."""

from functools import lru_cache
from random import Random

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.bot.evaluation import RIDE, prizes
from events.blackrock_city.state import Ring
from events.canonical import Json

PASS: Json = {"type": "pass"}
POSTPONE: Json = {"type": "postpone"}
WHIM = 0.6
"""How far, in points, the dice may sway a choice."""


def instinct(ring: Ring, seat: int, dice: Random) -> Json:
    roll = dice.random
    return dict(max(hunches(ring, seat), key=lambda hunch: hunch[0] + WHIM * roll())[1])


@lru_cache(maxsize=1024)
def bids_from(counts: tuple[int, int, int, int]) -> tuple[tuple[int, int, Json], ...]:
    """(number, the sheriff's steps, move) for each bid worth making. The healthy go first: they come back."""
    home = Bandits(*counts)
    found = []
    for steps in range(home.uncrossed + 1):
        for crossed in range(not steps, home.number - home.uncrossed + 1):
            healthy, healthy_crossed = min(steps, home.healthy), min(crossed, home.healthy_crossed)
            move = {
                "type": "bid",
                "healthy": healthy,
                "healthy_crossed": healthy_crossed,
                "wounded": steps - healthy,
                "wounded_crossed": crossed - healthy_crossed,
            }
            found.append((steps + crossed, steps, move))
    return tuple(found)


def hunches(ring: Ring, seat: int) -> list[tuple[float, Json]]:
    """Every move worth a thought, with a rough worth in points."""
    gang, taken = ring.gangs[seat], sorted(ring.bids)
    to_come = [
        rival.home.number
        for other, rival in enumerate(ring.gangs)
        if other != seat and rival.stance in ("waiting", "postponed") and rival.home.number
    ]
    towns = prizes(ring.towns, ring.flipped)
    size, usual = len(towns), sum(towns) / len(towns)
    highest, lowest = (taken[-1], taken[0]) if taken else (0, 0)
    second = taken[-2] if len(taken) > 1 else 0
    silver = 1.0 if ring.silver else 0.0
    spite = 0.7 / (len(ring.gangs) - 1)
    contested = bool(taken or to_come)
    wear = RIDE if contested else 0.1
    hit = -wear if ring.leader == seat else wear * spite

    found: list[tuple[float, Json]] = []
    for number, steps, move in bids_from(gang.home.counts):
        if number in taken:
            continue
        sheriff = (ring.sheriff + steps) % size
        top = number if number > highest else highest
        town = (ring.leader_town + top - (number if number < lowest else lowest)) % size
        prize = 0.0 if town == sheriff or (not taken and town in ring.flipped) else towns[town]
        unbeaten = 1.0
        for bandits in to_come:
            prize = 0.3 * prize + 0.7 * usual
            if bandits > number:
                unbeaten *= min(0.9, 0.17 * number)
        if number > highest:
            worth = unbeaten * prize + (1 - unbeaten) * (0.7 * silver - spite * usual)
        else:
            worth = (silver * (0.4 + 0.6 * unbeaten) if number > second else 0.0) - spite * prize
        if steps and sheriff == ring.leader_town:
            worth += hit
        found.append((worth - wear * number - 0.03 * (number - steps), move))

    if gang.stance == "waiting":
        if to_come:
            found.append((max(worth for worth, _ in found) + 0.2, POSTPONE))
            found.append((-spite * usual, PASS))
        elif taken:
            town = (ring.leader_town + highest - (lowest if second else 0)) % size
            foiled = town == ring.sheriff or (not second and town in ring.flipped)
            found.append((0.0 if foiled else -spite * towns[town], PASS))
        else:
            found.append((0.0, PASS))
    return found
