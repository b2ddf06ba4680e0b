"""Histories that the bots' tests start from."""

from random import Random

import msgspec
from msgspec.structs import replace

from events.games import GAMES
from events.mare_balticum.chart import CONTRACTS
from events.table.commands import HandOver, Move, Start
from events.table.history import History
from tests.benchmarks.arena import easy, played_on
from tests.support.games import DAWN, started

MARE, BLACKROCK = "mare-balticum", "blackrock-city"


def easy_game(game, seats=3, options=None, seed=0):
    """The history before each move of a game of easy bots."""
    start = started(game, seats, options, seed)
    return [start, *played_on(start, [easy] * seats, Random(seed))][:-1]


def branched(history, state=None, seed="b" * 64):
    table = history.table
    position = msgspec.json.decode(msgspec.json.encode(table.game.to_branch(state or table.state)))
    branch = History.begin("branch", seed, table.game, table.seats, table.options, DAWN, position)
    return branch.after(Start(("",) * table.seats, (None,) * table.seats), DAWN)


def with_other_secrets(history, seat):
    """The same game of Mare Balticum to this seat's eyes, with another seed, bag, tokens and contracts."""
    state = history.table.state
    contracts = [pair for pair in CONTRACTS if pair != state.captains[seat].contract]

    def altered(event):
        data = dict(event.data)
        if event.type == "BagShuffled":
            drawn = len(data["tiles"]) - len(state.bag)
            data["tiles"] = data["tiles"][:drawn] + data["tiles"][drawn:][::-1]
        elif event.type == "TokenPlaced" and data["captain"] != seat:
            data["value"] = 3 - data["value"]
            data["move"] = data["move"] | {"value": data["value"]}
        elif event.type == "ContractDealt" and data["captain"] != seat:
            data["contract"] = list(contracts[data["captain"]])
        return replace(event, data=data, hash=event.hash[::-1])

    return History(history.id, "f" * 64).extended(map(altered, history.events))


def minded_by(level, from_the_deal):
    """A whole game of Blackrock City in which a bot of this level has seat 1. Both gangs pass."""
    rules = GAMES[BLACKROCK]
    history = History.begin("t", "0" * 64, rules, 2, rules.options.load({}), DAWN)
    history = history.after(Start(("", ""), (None, level if from_the_deal else None)), DAWN)
    if not from_the_deal:
        history = history.after(HandOver(1, level), DAWN)
    return history.after(Move(0, {"type": "pass"}), DAWN).after(Move(1, {"type": "pass"}, by="bot"), DAWN)
