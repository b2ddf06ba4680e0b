"""What holds in every game, tried on seeded random ones at every player count and option."""

import random
from collections import Counter
from functools import cache, reduce
from itertools import chain, combinations_with_replacement, permutations, product

import pytest

from events.canonical import canonical
from events.chain import decode_event
from events.chance import Chance
from events.mare_balticum.chart import GOODS, SPACES, SPECIES
from events.refusal import Refusal
from events.table.history import History
from events.table.reducer import evolve
from events.table.view import view
from tests.support.games import every_table, finished_game, moved
from tests.support.positions import END_TURN, HOURGLASS, PASS, POSTPONE, bid, fish, sail, tax, token

TABLES = list(every_table())
BALTIC = [index for index, table in enumerate(TABLES) if table[0] == "mare-balticum"]
RING = [index for index in range(len(TABLES)) if index not in BALTIC]


@cache
def games(index):
    return [finished_game(*TABLES[index], seed=100 * index + n) for n in range(3 if index in BALTIC else 12)]


def up_to_two(kinds):
    return [" ".join(tiles) for n in range(3) for tiles in combinations_with_replacement(sorted(kinds), n)]


def well_formed_moves(game):
    """Every move that could be legal anywhere, and many that cannot."""
    if game == "blackrock-city":
        return [
            PASS,
            POSTPONE,
            HOURGLASS,
            *(bid(*counts) for counts in product(range(11), range(4), repeat=2)),
        ]
    return [
        END_TURN,
        *({"type": kind, "harbour": space} for kind in ("choose_harbour", "unload") for space in SPACES),
        *({"type": "launch", "to": space} for space in SPACES),
        *(sail(*ends) for ends in product(SPACES, SPACES)),
        *(fish(*catch) for catch in product(SPACES, GOODS, [None, *SPECIES])),
        *(token(*placed) for placed in product(SPECIES, range(4))),
        *(tax(*payment) for payment in product(up_to_two(SPECIES), up_to_two(GOODS))),
    ]


def is_accepted(table, seat, move, chance):
    try:
        table.game.decide(table.state, seat, move, 0, chance)
    except Refusal as refusal:
        return False if refusal.rule else pytest.fail(f"no rule is cited against {move}")
    return True


@pytest.mark.parametrize("index", range(len(TABLES)))
def test_games_end_and_until_then_someone_can_move(index):
    for history in games(index):
        assert history.table.status == "finished"
        assert history.table.result.winners
        for table in history.positions[1:-1]:
            assert table.waiting_for
            assert all(table.legal(seat) for seat in table.waiting_for)


@pytest.mark.parametrize("index", BALTIC)
def test_tiles_are_conserved(index):
    for history in games(index):
        gone = Counter()
        for step, table in zip(history.steps()[1:], history.positions[1:], strict=True):
            move, season = step[0].data.get("move", {}), table.state
            gone.update(
                filter(None, [move.get("discard"), *move.get("hold", ()), *move.get("warehouse", ())])
            )
            kept = (captain.hold + captain.warehouse for captain in season.captains)
            tiles = Counter(chain(season.bag, *season.sea.values(), *kept, ["time"] * season.time_tiles))
            assert tiles + gone == {"amber": 12, "time": 6, **dict.fromkeys(SPECIES, 14)}


@pytest.mark.parametrize("index", RING)
def test_bandits_and_silver_are_conserved(index):
    for history in games(index):
        dead = 0
        for step, table in zip(history.steps()[1:], history.positions[1:], strict=True):
            for event in step:
                dead += sum(event.data.get("died", ())) + (event.type == "HourglassRanOut")
                dead += event.type == "GangHit" and (event.data["bandit"] or "").startswith("wounded")
            ring = table.state
            counts = [
                n for gang in ring.gangs for group in (gang.home, gang.bid) if group for n in group.counts
            ]
            assert min(counts) >= 0
            assert sum(counts) + ring.prisoners + dead == 8 * table.seats + 8
            assert ring.silver + sum(gang.silver for gang in ring.gangs) == 10


@pytest.mark.parametrize("index", range(len(TABLES)))
def test_legal_holds_exactly_the_moves_that_are_accepted_each_once(index):
    history, dice = games(index)[0], random.Random(index)
    moves, chance = well_formed_moves(history.table.game.id), Chance(history.seed, history.table.nonces)
    by_phase = {}
    for table in history.positions[1:]:
        by_phase.setdefault(table.game.public_view(table.state)["phase"], []).append(table)
    for tables in by_phase.values():
        for table in dice.sample(tables, min(len(tables), 4)):
            for seat in {*table.waiting_for[:1], dice.randrange(table.seats)}:
                accepted = [move for move in moves if is_accepted(table, seat, move, chance)]
                assert sorted(map(canonical, table.legal(seat))) == sorted(map(canonical, accepted))
                assert all(table.game.moves.parse(move) == move for move in accepted)


@pytest.mark.parametrize("index", range(len(TABLES)))
def test_folding_the_stored_bytes_from_nothing_gives_the_kept_state(index):
    for history in games(index):
        stored = [decode_event(canonical(event)) for event in history.events]
        assert reduce(evolve, stored, None) == history.table
        assert History(history.id, history.seed).extended(stored) == history


@pytest.mark.parametrize("index", BALTIC)
def test_the_order_in_which_tokens_are_played_never_matters(index):
    history, dice = games(index)[0], random.Random(index)
    calls = [event for event in history.events if event.type == "CompanyCalled"]
    assert len(calls) == 5
    for call in calls:
        steps = history.steps()[call.step : call.step + history.table.seats]
        expected = history.until(steps[-1][0].seq)
        for order in dice.sample(list(permutations(steps)), 6):
            other = history.until(call.seq)
            for first, *_ in order:
                other = moved(other, first.seat, first.data["move"])
            assert other.table.state == expected.table.state
            assert view(other, 0) == view(expected, 0)
