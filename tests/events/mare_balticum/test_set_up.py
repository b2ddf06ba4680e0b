from itertools import count

import pytest

from events.mare_balticum.chart import SEA
from tests.support.games import started
from tests.support.positions import END_TURN, baltic, legal, play, rule_against, seen, shuffled, token

GOODS = ["amber"] * 12 + ["cod"] * 14 + ["flounder"] * 14 + ["herring"] * 14 + ["salmon"] * 14
SLOTS = {"gdansk": 1, "kobenhavn": 2, "petersburg": 2, "riga": 2, "stockholm": 1}


def harbour(name):
    return {"type": "choose_harbour", "harbour": name}


def launch(to):
    return {"type": "launch", "to": to}


def at_home(name, seats=3):
    return play(started("mare-balticum", seats), *[harbour(name)] * seats)


def launchable(history):
    return {move["to"] for move in legal(history, 0)}


def demand(history, deal):
    """The deal by the rules, and the attempt that gave it."""
    for attempt in count():
        tokens = shuffled(history, f"demand:{deal}:{attempt}", sorted(sorted(set(GOODS))[1:] * 2))
        dealt = {port: sorted(tokens.pop(0) for _ in range(slots)) for port, slots in SLOTS.items()}
        if all(len(set(wanted)) == len(wanted) for wanted in dealt.values()):
            return dealt, attempt
    raise AssertionError


@pytest.mark.parametrize(("seats", "cutters"), [(3, 5), (4, 4), (5, 3)])
def test_mb_1_the_size_of_a_fleet_depends_on_the_number_of_captains(seats, cutters):
    history = at_home("riga", seats)
    while seen(history)["round"] == 1:
        history = play(history, legal(history, seen(history)["active"])[0])
    assert [len(captain["cutters"]) for captain in seen(history)["captains"]] == [cutters] * seats


def test_mb_1_seat_0_starts_and_play_goes_in_seat_order():
    assert rule_against(started("mare-balticum", 3), harbour("riga"), seat=1) == "MB-1"
    assert rule_against(baltic(), END_TURN, seat=2) == "MB-1"
    turns = [seen(play(baltic(), *[END_TURN] * ended)) for ended in range(4)]
    assert [(turn["round"], turn["active"]) for turn in turns] == [(2, 0), (2, 1), (2, 2), (3, 0)]


def test_mb_2_the_sea_is_filled_in_map_order_from_the_front_of_the_shuffled_goods():
    history = started("mare-balticum", 3)
    goods = shuffled(history, "goods", GOODS)
    deep = {"northern-deep", "landsort", "faro", "gotland-deep", "southern-deep", "bornholm"}
    sea = {space: sorted(goods.pop(0) for _ in range(2 if space in deep else 1)) for space in SEA}
    assert seen(history)["sea"] == sea


def test_mb_3_the_bag_is_the_other_goods_and_six_time_tiles_shuffled():
    history = started("mare-balticum", 4)
    rest = shuffled(history, "goods", GOODS)[30:]
    assert list(history.table.state.bag) == shuffled(history, "bag", rest + ["time"] * 6)
    assert seen(history)["bag"] == 44


def test_mb_4_demand_is_dealt_again_until_no_harbour_wants_one_species_twice():
    attempts = set()
    for seed in range(20):
        history = started("mare-balticum", 3, seed=seed)
        dealt, attempt = demand(history, 0)
        assert seen(history)["demand"] == dealt
        attempts.add(attempt)
    assert attempts > {0, 1}


def test_mb_5_each_captain_puts_a_cutter_in_any_harbour_even_a_shared_one():
    history = started("mare-balticum", 3)
    assert {move["harbour"] for move in legal(history, 0)} == set(SLOTS)
    state = seen(play(history, harbour("riga"), harbour("riga"), harbour("gdansk")))
    assert [captain["cutters"] for captain in state["captains"]] == [["riga"], ["riga"], ["gdansk"]]
    assert (state["phase"], state["round"], state["active"]) == ("launch", 1, 0)


@pytest.mark.parametrize("move", [harbour("hel"), launch("hel"), END_TURN, token("cod", 1)])
def test_mb_5_nothing_but_a_harbour_will_do(move):
    assert rule_against(started("mare-balticum", 3), move) == "MB-5"


def test_mb_6_the_spaces_by_the_home_harbour_are_filled_first():
    history = at_home("kobenhavn")
    assert launchable(history) == {"arkona", "bornholm"}
    history = play(history, launch("bornholm"))
    assert launchable(history) == {"arkona"}
    assert rule_against(history, launch("hano")) == "MB-6"


def test_mb_6_then_any_sea_space_that_touches_the_fleet_will_do():
    history = play(at_home("kobenhavn"), launch("bornholm"), launch("arkona"))
    assert launchable(history) == {"hano", "slupsk"}
    assert rule_against(history, launch("hel")) == "MB-6"
    assert rule_against(play(at_home("gdansk", 5), launch("hel")), launch("riga")) == "MB-6"


def test_mb_6_the_launch_is_the_whole_of_the_turn():
    history = play(at_home("gdansk", seats=5), launch("hel"))
    assert rule_against(history, END_TURN) == "MB-6"
    state = seen(play(history, launch("curonia")))
    assert (state["phase"], state["active"], state["actions_left"]) == ("launch", 1, 0)


def test_mb_9_a_captain_launches_at_most_one_cutter_onto_a_space():
    assert rule_against(play(at_home("gdansk"), launch("hel")), launch("hel")) == "MB-9"


@pytest.mark.parametrize("shifting", [True, False])
def test_mb_20_demand_is_dealt_anew_after_the_tokens_for_the_second_and_fourth_time_tiles(shifting):
    history = baltic(options={"shifting_demand": shifting}, sea={"hanko": ""}, bag="time " * 5 + "cod")
    history = play(history, END_TURN)
    expected = seen(history)["demand"]
    for value, market in enumerate(["cod", "flounder", "herring", "salmon"]):
        history = play(history, token(market, value), token(market, value))
        assert seen(history)["demand"] == expected
        history = play(history, token(market, value))
        if shifting and value in (1, 3):
            expected, _ = demand(history, (value + 1) // 2)
            assert [event.type for event in history.steps()[-1]][1:3] == ["DemandDealt", "TimeTileDrawn"]
        assert seen(history)["demand"] == expected


def test_mb_21_each_seat_secretly_gets_its_pair_of_the_shuffled_contracts():
    history = started("mare-balticum", 5, {"contracts": True})
    pairs = "cod-flounder cod-herring cod-salmon flounder-herring flounder-salmon herring-salmon"
    dealt = [pair.split("-") for pair in shuffled(history, "contracts", pairs.split())]
    assert [captain["contract"] for captain in seen(history)["captains"]] == dealt[:5]
    assert [captain["contract"] for captain in seen(history, 1)["captains"]] == [None, dealt[1], *[None] * 3]
    assert seen(started("mare-balticum", 3))["captains"][0]["contract"] is None
