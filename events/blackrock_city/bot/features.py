"""A ring as the network reads it: the towns counted from the leader's, and the gangs from each seat.

The weights are trained on exactly these numbers, so any change here needs a new training.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.state import Gang, Ring
from events.blackrock_city.towns import TOWNS
from events.bots.network import Array, Features, side_by_side

MOST_GANGS = 4
STANCES = ("waiting", "postponed", "passed", "bid")
SIZE = len(TOWNS)
NUMBERS = np.arange(1, 7)
TOWN_SCALE = np.array([1 / 3, 1 / 2, 1 / 2, 1, 1, 1 / 2, 1 / 2], np.float32)


@lru_cache(maxsize=4096)
def _towns(towns: tuple[str, ...], flipped: tuple[int, ...], first: int) -> bytes:
    """Each town's upper side, whether it has been robbed, and what it will give after one more robbery."""
    found: list[int] = []
    for at in (*range(first, SIZE), *range(first)):
        back = TOWNS[towns[at]].back
        up = back if at in flipped else TOWNS[towns[at]].front
        found += up.gold, up.prisoners, up.heal, up.ambush, at in flipped
        found += back.gold, back.prisoners + back.heal + back.ambush
    return bytes(found)


@lru_cache(maxsize=16384)
def _gang(gang: Gang) -> bytes:
    bid = gang.bid or Bandits()
    lives = sum(part.number + part.healthy + part.healthy_crossed for part in (gang.home, bid))
    numbers = gang.home.number, bid.number, lives, STANCES.index(gang.stance)
    # No game gets near these limits, but a branch that someone has written by hand may.
    loot = min(gang.gold, 250), gang.silver, min(gang.last_attack, 250)
    return bytes((*gang.home.counts, *bid.counts, *numbers, *loot))


def _counted(rings: Sequence[Ring]) -> Array:
    parts: list[bytes] = []
    for ring in rings:
        sheriff = (ring.sheriff - ring.leader_town) % SIZE
        parts.append(bytes((ring.active, ring.leader, sheriff, ring.silver, ring.prisoners)))
        parts.append(_towns(ring.towns, ring.flipped, ring.leader_town))
        parts += map(_gang, ring.gangs)
    return np.frombuffer(b"".join(parts), np.uint8).reshape(len(rings), -1)


def features(rings: Sequence[Ring], seats: Sequence[int] | None = None) -> Features:
    """For every seat, or for one seat of each ring. The rings have one number of gangs."""
    counted, count, gang_count = _counted(rings), len(rings), len(rings[0].gangs)
    each, everyone = np.arange(count)[:, None], np.arange(gang_count)
    active, leader, sheriff, silver, prisoners = counted[:, :5].T.astype(np.int32)[..., None]
    towns = counted[:, 5 : 5 + 7 * SIZE].reshape(count, SIZE, 7).astype(np.float32)
    gangs = counted[:, 5 + 7 * SIZE :].reshape(count, gang_count, -1).astype(np.float32)
    at_home, bid, lives, stance, gold, coins, last_attack = np.moveaxis(gangs[..., 8:], -1, 0)

    # The round as it would end if nobody else bid.
    ranked = np.sort(bid, 1).astype(np.int32)
    highest, second = ranked[:, -1:], ranked[:, -2:-1]
    lowest = np.where(ranked > 0, ranked, highest).min(1, keepdims=True)
    target = (highest - lowest * (second > 0)) % SIZE
    reward = towns[each, target][:, 0]
    robbed = (highest > 0) & (target != sheriff) & ((second > 0) | (reward[:, 4:5] == 0))
    reward = reward[:, :4] * robbed
    is_highest, is_second = (bid == highest) & (bid > 0), (bid == second) & (bid > 0)
    loot = gold + coins
    gold_then = gold + is_highest * reward[:, :1]
    loot_then = gold_then + coins + is_second * (silver > 0)
    lives_then = lives - bid + is_highest * (reward[:, 1:2] + reward[:, 2:3])

    # Where the leader would ride if the next bid were the last, for each small number.
    targets = (np.maximum(highest, NUMBERS) - np.minimum(lowest, NUMBERS)) % SIZE
    prizes = towns[each, targets]
    is_free = (bid[..., None] != NUMBERS).all(1) & (at_home[each, active] >= NUMBERS)
    is_lone = (highest == 0) & (prizes[..., 4] > 0)
    prize = (prizes[..., 0] + prizes[..., 1:4].sum(-1)) * (is_free & ~is_lone)
    is_guarded = (sheriff + NUMBERS) % SIZE == targets

    to_decide = (stance < 2) & (at_home > 0)
    all_lives = lives.sum(1, keepdims=True)
    clock = side_by_side(
        (count, 1),
        np.equal(gang_count, np.arange(2, MOST_GANGS + 1))[None, None],
        all_lives / (16 * gang_count),
        np.minimum(all_lives, 12) / 12,
    )
    shared = side_by_side(
        (count, 1),
        clock,
        (towns * TOWN_SCALE)[:, None],
        (sheriff == np.arange(SIZE))[:, None],
        (towns[..., 0] * (1 - towns[..., 4])).sum(1, keepdims=True) / 16,
        silver / 10,
        silver > 0,
        prisoners / 8,
        highest == 0,
        second > 0,
        robbed,
        (reward / 2)[:, None],
        (to_decide.sum(1, keepdims=True) == np.arange(1, 4))[:, None],
        (prize / 3)[:, None],
        is_free[:, None],
        is_guarded[:, None],
    )
    own = side_by_side(
        (count, gang_count),
        gangs[..., :8] / 3,
        at_home[..., None] >= NUMBERS[:5],
        bid[..., None] >= NUMBERS[:5],
        lives_then / 8,
        stance[..., None] == np.arange(3),
        everyone == active,
        everyone == leader,
        is_highest,
        is_second,
    )

    viewers = np.broadcast_to(everyone, (count, gang_count)) if seats is None else np.array(seats)[:, None]
    in_order = each[..., None], (viewers[..., None] + everyone) % gang_count

    def lead(amounts: Array) -> Array:
        seen = amounts[in_order]
        leads: Array = seen[..., :1] - seen[..., 1:]
        return leads

    by_loot, by_lives = lead(loot_then), lead(lives_then)
    tie_break = np.sign(lead(256 * gold_then + np.where(is_highest, 255, last_attack)))
    leads = np.stack(
        [
            by_loot / 6,
            np.clip(by_loot + tie_break / 2, -2.5, 2.5) / 2,
            np.sign(by_loot + tie_break / 2),
            lead(loot) / 6,
            tie_break / 2,
            by_lives / 4,
            np.clip(by_lives, -2, 2) / 2,
        ],
        -1,
    )
    absent = np.zeros((1, 1, (MOST_GANGS - gang_count) * (own.shape[2] + leads.shape[3])), np.float32)
    seen = own[in_order]
    rivals = np.concatenate([seen[:, :, 1:], leads], -1)
    inputs = side_by_side(viewers.shape, shared, seen[:, :, 0], rivals, *([absent] if absent.size else []))
    return Features(inputs, loot_then[each, viewers], np.ones(viewers.shape, np.float32), clock[:, 0])
