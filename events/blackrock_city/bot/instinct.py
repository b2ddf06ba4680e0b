"""A gang's rules of thumb: what a bid is likely to bring in this round, less the bandits it wears out."""

from functools import lru_cache
from random import Random

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.scoring import result
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS, Reward
from events.canonical import Json

PASS: Json = {"type": "pass"}
POSTPONE: Json = {"type": "postpone"}
WHIM = 0.4
"""How far, in points, the dice may sway a choice."""
MOODS = 0.4
"""How much of its thrift a gang may forget, so that it does not always play alike."""
HASTE = 0.35
"""For the same reason, how often it does not care to postpone."""

# These weights were fitted by self-play, and against random and one-bandit bidders.
WEAR = 1.05
WEAR_BY_GOLD = 0.055
WEAR_BY_SURPLUS = 0.08
WEAR_ALONE = 1.25
CROSSED = 0.55
"""The extra cost of bidding a crossed bandit, the only means of steering the sheriff."""
SPITE = 1.3
"""How much a rival's gain hurts, shared among the rivals."""
CLAIM = 0.23
CLAIM_BY_BANDIT = 0.22
"""The chance that a later gang leaves a bid unbeaten is CLAIM, and this for each bandit in it."""
STEADY = 0.45
"""The chance that a later gang leaves the leader's destination as it is."""
SILVER_IF_OVERTAKEN = 0.25
RIDE_AS_PRIZE = 0.9
PATIENCE = 1.0
"""The worth of hearing the other bids first, unless they may take every number that the gang could bid."""


def instinct(ring: Ring, seat: int, dice: Random) -> Json:
    roll = dice.random
    thrift, patient = 1 - MOODS * roll(), roll() > HASTE
    return dict(max(hunches(ring, seat, thrift, patient), key=lambda hunch: hunch[0] + WHIM * roll())[1])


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


def hunches(ring: Ring, seat: int, thrift: float, patient: bool) -> list[tuple[float, Json]]:
    """Every move worth a thought, with a rough worth in points."""
    gang, taken = ring.gangs[seat], sorted(ring.bids)
    rivals = ring.gangs[:seat] + ring.gangs[seat + 1 :]
    to_come = [n for rival in rivals if rival.stance in ("waiting", "postponed") and (n := rival.home.number)]
    towns = prizes(ring.towns, ring.flipped)
    size, usual = len(towns), sum(towns) / len(towns)
    highest, lowest = (taken[-1], taken[0]) if taken else (0, 0)
    second = taken[-2] if len(taken) > 1 else 0
    silver, spite = min(1, ring.silver), SPITE / len(rivals)
    wear = thrift * _wear(ring, rides(gang.home), max(rides(rival.home) for rival in rivals))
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
            if bandits <= len(taken) + 1 and bandits == sum(bid <= bandits for bid in (*taken, number)):
                continue  # Every number that this rival could bid is gone.
            prize = usual + STEADY * (prize - usual)
            if bandits > number:
                unbeaten *= min(0.95, CLAIM + CLAIM_BY_BANDIT * number)
        if number > highest:
            worth = unbeaten * prize + (1 - unbeaten) * (silver - spite * usual)
        else:
            kept = SILVER_IF_OVERTAKEN + (1 - SILVER_IF_OVERTAKEN) * unbeaten
            worth = (silver * kept if number > second else 0.0) - spite * prize
        if steps and sheriff == ring.leader_town:
            worth += hit
        found.append((worth - wear * number - CROSSED * (number - steps), move))

    if gang.stance != "waiting":
        return found
    best = max(worth for worth, _ in found)
    if to_come:
        patience = PATIENCE if patient and gang.home.number > len(to_come) else -PATIENCE
        return [*found, (best + patience, POSTPONE), (-spite * usual, PASS)]
    if taken:
        town = (ring.leader_town + highest - (lowest if second else 0)) % size
        foiled = town == ring.sheriff or (not second and town in ring.flipped)
        return [*found, (0.0 if foiled else -spite * towns[town], PASS)]
    # Passing now ends the game, which suits only an outright winner.
    wins = result(ring, range(len(ring.gangs))).winners == (seat,)
    alone = not any(rival.home.number for rival in rivals)
    return [*found, (best + (1 if wins and not alone else -1), PASS)]


def rides(bandits: Bandits) -> int:
    """A healthy bandit can be bid twice, and a wounded one once."""
    return 2 * (bandits.healthy + bandits.healthy_crossed) + bandits.wounded + bandits.wounded_crossed


@lru_cache(maxsize=4096)
def prizes(towns: tuple[str, ...], flipped: tuple[int, ...]) -> tuple[float, ...]:
    """What each town's upper side is worth."""
    return tuple(_worth(TOWNS[id].back if at in flipped else TOWNS[id].front) for at, id in enumerate(towns))


def _worth(reward: Reward) -> float:
    return reward.gold + RIDE_AS_PRIZE * (reward.prisoners + reward.heal + reward.ambush)


@lru_cache(maxsize=4096)
def unrobbed_gold(towns: tuple[str, ...], flipped: tuple[int, ...]) -> int:
    return sum(TOWNS[id].front.gold for at, id in enumerate(towns) if at not in flipped)


def _wear(ring: Ring, own_rides: int, rival_rides: int) -> float:
    """What bidding a bandit costs: much, while there is gold left for whoever outlasts the rest."""
    if not rival_rides:
        return WEAR_ALONE
    gold = unrobbed_gold(ring.towns, ring.flipped)
    return max(0.05, WEAR + WEAR_BY_GOLD * gold - WEAR_BY_SURPLUS * (own_rides - rival_rides))
