"""Every reason is true of the two lines that it compares, as a table's log tells them."""

import random
from collections import Counter

import pytest

from events.facts import ALL
from events.mare_balticum.chart import NEIGHBOURS
from events.mare_balticum.scoring import tally
from events.table.variation import Ply, for_variation, played
from events.table.view import view
from tests.support.games import random_game, random_move
from viewer.games import PRESENTERS
from viewer.render.language import language


class Seen:
    """A line's events, and its seat's part of the view at its end."""

    def __init__(self, before, seat, moves, reply=None):
        history, self.seat, self.moves = before, seat, moves
        for move in moves:
            history = played(history, Ply(seat, move))
        self.own_events = history.events[before.last.seq :]
        while reply and not any(event.type == "RoundEnded" for event in history.events[before.last.seq :]):
            (other,) = history.table.waiting_for
            history = played(history, Ply(other, reply(history.table.state, other)))
        self.events, self.was, self.state = (
            history.events[before.last.seq :],
            view(before, ALL)["state"],
            history.table.state,
        )

    def of(self, kind, events=None, **fields):
        found = (event.data for event in (self.events if events is None else events) if event.type == kind)
        return [data for data in found if fields.items() <= data.items()]

    def loot(self, gang=None):
        gang = self.seat if gang is None else gang
        return sum(one["gold"] for one in self.of("TownRobbed", gang=gang)) + len(
            self.of("SilverTaken", gang=gang)
        )

    def bid(self, kind=""):
        bids = self.of("BidMade", gang=self.seat)
        return sum(number for bid in bids for name, number in bid["bandits"].items() if name.startswith(kind))

    def helped(self):
        robberies = self.of("TownRobbed", gang=self.seat)
        return sum(one["prisoners"] + one["healed"] + one["healed_crossed"] for one in robberies)

    def town(self, name):
        return [town["id"] for town in self.was["towns"]].index(name)

    def own_hit(self):
        hits = self.of("GangHit", self.own_events, gang=self.seat, cause="sheriff")
        return any(hit["bandit"] for hit in hits)

    def foiled(self, town, cause):
        return self.of("RobberyFoiled", gang=self.seat, town=self.town(town), cause=cause) and not self.loot()

    @property
    def captain(self):
        return self.state.captains[self.seat]

    def fished(self, field="tile"):
        return Counter(catch[field] for catch in self.of("TileFished") if catch[field])

    def landed(self, **fields):
        return Counter(fish for landing in self.of("HoldUnloaded", **fields) for fish in landing["fish"])

    def stock(self, fish):
        return (self.captain.hold + self.captain.warehouse).count(fish)

    def bought_nearby(self):
        sea, home = self.was["sea"], self.captain.home
        return sum(
            tile in self.was["demand"][home] for space in NEIGHBOURS[home] for tile in sea.get(space, ())
        )

    def under_fleet(self):
        return sum(len(self.was["sea"].get(space, ())) for space in self.captain.cutters) - sum(
            catch["space"] in self.captain.cutters for catch in self.of("TileFished")
        )


def unsold(one, better, harbour, tiles):
    tiles = Counter(tiles)
    is_bought = tiles <= better.landed(harbour=harbour) and tiles <= better.landed() - one.landed()
    return is_bought and tiles <= Counter(one.captain.hold)


def token(one, better, value, market, stock):
    differs = better.captain.markets.get(market) != value
    return one.captain.markets[market] == value and one.stock(market) == stock and differs


WEST = {
    "own_leader_hit": lambda one, better, town: (
        one.own_hit() and not better.own_hit() and one.of("SheriffRode", one.own_events, to=one.town(town))
    ),
    "foiled_by_sheriff": lambda one, better, town: (
        one.foiled(town, "sheriff") and not better.foiled(town, "sheriff")
    ),
    "foiled_by_lone_bid": lambda one, better, town: (
        one.foiled(town, "lone_bid") and not better.foiled(town, "lone_bid")
    ),
    "less_loot": lambda one, better, loot, instead: one.loot() == loot < instead == better.loot(),
    "rivals_robbery": lambda one, better, rival, town, gold: (
        one.of("TownRobbed", gang=rival, town=one.town(town), gold=gold)
        and rival != one.seat
        and better.loot(rival) < gold
    ),
    "more_bandits": lambda one, better, bandits, loot: (
        one.bid() - better.bid() == bandits > loot == max(one.loot() - better.loot(), 0)
    ),
    "more_deaths": lambda one, better, bandits: (
        one.bid("wounded") - better.bid("wounded") == bandits > 0 and one.loot() <= better.loot()
    ),
    "less_help": lambda one, better, bandits: better.helped() - one.helped() == bandits > 0,
}
BALTIC = {
    "poor_harbour": lambda one, better, harbour, fish, instead: (
        one.captain.home == harbour and one.bought_nearby() == fish < instead == better.bought_nearby()
    ),
    "fewer_in_reach": lambda one, better, tiles, instead: (
        one.under_fleet() == tiles < instead == better.under_fleet()
    ),
    "contract": lambda one, better: (tally(one.captain).contract, tally(better.captain).contract) == (0, 6),
    "high_token": lambda one, better, value, market, stock, other, other_stock: (
        token(one, better, value, market, stock)
        and one.stock(other) == other_stock > stock
        and other not in one.captain.markets
        and set(range(value, 4)) <= set(one.captain.markets.values())
    ),
    "low_token": lambda one, better, value, market, stock: (
        token(one, better, value, market, stock) and better.captain.markets.get(market, 3) > value and stock
    ),
    "dear_tax": lambda one, better, tiles: (
        tiles
        and Counter(tiles) <= Counter(one.of("TaxPaid")[0]["warehouse"])
        and Counter(tiles) + Counter(one.captain.warehouse)
        >= Counter(better.captain.warehouse)
        >= Counter(tiles)
    ),
    "unsold": unsold,
    "unsold_at_winter": lambda one, better, **sale: (
        unsold(one, better, **sale) and one.was["time_tiles"] == 6
    ),
    "unused_actions": lambda one, better, actions: (
        one.of("TurnEndedEarly")
        and len(better.moves) - len(better.of("TurnEndedEarly")) == len(one.moves) - 1 + actions
    ),
    "overboard": lambda one, better, tiles: (
        one.fished("overboard") == Counter(tiles) and not better.fished("overboard")
    ),
    "worthless_catch": lambda one, better, market: (
        one.fished()[market] > better.fished()[market]
        and one.captain.markets[market] == 0
        and market not in (one.captain.contract or ())
    ),
    "missed_catch": lambda one, better, tiles: tiles and Counter(tiles) <= better.fished() - one.fished(),
    "cheap_catch": lambda one, better, cheap, low, dear, high: (
        one.captain.markets[cheap] == low < high == one.captain.markets[dear]
        and one.fished()[cheap] > better.fished()[cheap]
        and one.fished()[dear] < better.fished()[dear]
    ),
    "empty_waters": lambda one, better, tiles, instead: (
        one.under_fleet() == tiles < instead == better.under_fleet()
    ),
    "caught_too_late": lambda one, better, tiles: (
        one.was["time_tiles"] == 6
        and Counter(tiles) <= one.fished() - better.fished()
        and Counter(tiles) <= Counter(one.captain.hold)
    ),
}


def decision(history, seat, dice):
    """A seat's moves until the table no longer waits for it."""
    moves, asked = [], history.last.seq
    while not moves or (seat in history.table.waiting_for and history.last.seq == asked + len(moves)):
        moves.append(random_move(history.table.legal(seat), dice))
        history = played(history, Ply(seat, moves[-1]))
    return moves


@pytest.mark.parametrize(
    ("game", "tables", "claims"),
    [
        ("blackrock-city", [(2 + seed % 3, {"hourglass_seconds": None}) for seed in range(12)], WEST),
        ("mare-balticum", [(3 + seed % 3, {"contracts": bool(seed % 2)}) for seed in range(6)], BALTIC),
    ],
)
def test_every_reason_is_true_of_its_two_lines_and_has_words(game, tables, claims):
    presenter, dice, given = PRESENTERS[game, 1], random.Random(1), Counter()
    for seed, (seats, options) in enumerate(tables):
        for before in map(for_variation, random_game(game, seats, options, seed)):
            table = before.table
            if table.has_ended:
                break
            seat = table.waiting_for[0]

            def reply(state, other, rules=table.game):
                return random_move(rules.legal(state, other), random.Random(repr(state)))

            lines = [decision(before, seat, dice) for _ in range(3)]
            seen = [Seen(before, seat, moves, reply if claims is WEST else None) for moves in lines]
            assert presenter.find_reasons(table.state, seat, lines[0], lines[0], reply) == []
            for one, better in zip(seen * 2, seen[1:] + seen[:1] + seen[2:] + seen[:2], strict=True):
                for reason in presenter.find_reasons(table.state, seat, one.moves, better.moves, reply):
                    assert claims[reason.kind](one, better, **reason.details), (
                        reason,
                        one.moves,
                        better.moves,
                    )
                    if reason.is_sure and reason.kind != "own_leader_hit":
                        assert (one.events, better.events) == (one.own_events, better.own_events)
                    given[reason.kind] += 1
                    for code in ("da", "en"):
                        language.set(code)
                        assert presenter.say_reason(reason, "ABCDE").endswith(".")
    assert given.keys() == claims.keys(), given
