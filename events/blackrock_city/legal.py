"""The moves that a gang may make."""

from itertools import product

from events.blackrock_city.bandits import KINDS
from events.blackrock_city.hourglass import objection
from events.blackrock_city.state import Ring
from events.canonical import Json


def legal(ring: Ring, seat: int) -> list[Json]:
    if ring.over:
        return []
    if seat != ring.active:
        return [] if objection(ring, seat) else [{"type": "hourglass"}]
    gang, taken = ring.gangs[seat], {0, *ring.bids}
    moves: list[Json] = [
        {"type": "bid", **dict(zip(KINDS, counts, strict=True))}
        for counts in product(*(range(count + 1) for count in gang.home.counts))
        if sum(counts) not in taken
    ]
    if gang.stance == "waiting":
        moves += [{"type": "postpone"}, {"type": "pass"}]
    return moves
