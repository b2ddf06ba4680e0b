"""Positions drawn by hand, and short ways to play from them and look at them."""

import hashlib
import hmac

import pytest
from msgspec.structs import replace

from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.state import Gang
from events.blackrock_city.towns import TOWNS
from events.facts import ALL
from events.mare_balticum.chart import CUTTERS, SEA
from events.mare_balticum.state import Captain
from events.refusal import Refusal
from events.table.view import view
from tests.support.games import moved, started

FLEET = ("gdansk", "hel", "curonia", "southern-deep", "liepaja")
DEMAND = {
    "gdansk": ("cod",),
    "kobenhavn": ("cod", "herring"),
    "petersburg": ("flounder", "salmon"),
    "riga": ("herring", "salmon"),
    "stockholm": ("flounder",),
}
END_TURN, PASS, POSTPONE, HOURGLASS = (
    {"type": kind} for kind in ("end_turn", "pass", "postpone", "hourglass")
)


def with_state(history, **changes):
    table = replace(history.table, state=replace(history.table.state, **changes))
    return replace(history, positions=(*history.positions[:-1], table))


def captain(cutters=FLEET, hold="", warehouse="", **rest):
    """`hold` and `warehouse` are words, such as "cod cod amber"."""
    tiles = (tuple(sorted(words.split())) for words in (hold, warehouse))
    return Captain("gdansk", tuple(sorted(cutters)), *tiles, **rest)


def baltic(*captains, seats=3, options=None, sea=None, bag="herring " * 9, **changes):
    """Seat 0's turn in round 2. The sea is full of cod but for `sea`; unnamed captains lie off Gdańsk."""
    others = [captain(FLEET[: CUTTERS[seats]])] * (seats - len(captains))
    full = {space.id: ("cod",) * space.depth for space in SEA.values()}
    position = {
        "captains": (*captains, *others),
        "sea": full | {space: tuple(sorted(words.split())) for space, words in (sea or {}).items()},
        "bag": tuple(bag.split()),
        "demand": DEMAND,
        "phase": "actions",
        "round": 2,
        "actions_left": 3,
    }
    return with_state(started("mare-balticum", seats, options), **position | changes)


def sail(origin, to):
    return {"type": "sail", "from": origin, "to": to}


def fish(space, tile="cod", discard=None):
    return {"type": "fish", "space": space, "tile": tile, "discard": discard}


def token(market, value):
    return {"type": "place_token", "market": market, "value": value}


def tax(hold="", warehouse=""):
    return {"type": "pay_tax", "hold": hold.split(), "warehouse": warehouse.split()}


def gang(*home, **rest):
    """`home` counts the healthy, the healthy crossed, the wounded and the wounded crossed."""
    return Gang(Bandits(*(home or (6, 2))), **rest)


def ring(*gangs, seats=None, options=None, towns=None, **changes):
    """Seat 0's turn. The towns lie in the data file's order, but for `towns`: {position: id}."""
    seats = seats or max(len(gangs), 2)
    order = list(TOWNS)
    for position, town in (towns or {}).items():
        order[order.index(town)], order[position] = order[position], town
    gangs = (*gangs, *[gang()] * (seats - len(gangs)))
    return with_state(started("blackrock-city", seats, options), gangs=gangs, towns=tuple(order), **changes)


def bid(*counts):
    return {"type": "bid", **dict(zip(KINDS, (*counts, 0, 0, 0), strict=False))}


def play(history, *moves):
    """Each move is made by the first seat that is waited for."""
    for move in moves:
        history = moved(history, history.table.waiting_for[0], move)
    return history


def seen(history, eyes=ALL):
    return view(history, eyes)["state"]


def legal(history, seat, kind=None):
    return [move for move in view(history, seat)["legal"] if kind in (None, move["type"])]


def rule_against(history, move, seat=None):
    """The rule that refuses this move, which must not be among the legal ones either."""
    seat = history.table.waiting_for[0] if seat is None else seat
    assert move not in legal(history, seat)
    with pytest.raises(Refusal) as refused:
        moved(history, seat, move)
    return refused.value.rule


def shuffled(history, label, items):
    """The shuffle as the record's documentation defines it, apart from the engine's own."""
    key = hashlib.sha256("\n".join([history.seed, *history.table.nonces]).encode()).digest()
    lots = [hmac.new(key, f"{label}:{i}".encode(), hashlib.sha256).digest() for i in range(len(items))]
    return [item for _, item in sorted(zip(lots, items, strict=True))]
