import pytest

from events.blackrock_city.towns import TOWNS
from events.table.view import view
from tests.support.games import expired, moved, started
from tests.support.positions import (
    HOURGLASS,
    PASS,
    POSTPONE,
    bid,
    gang,
    legal,
    play,
    ring,
    rule_against,
    seen,
    shuffled,
)


def home(history, seat):
    return tuple(seen(history)["gangs"][seat]["home"].values())


def stances(history):
    return [gang["stance"] for gang in seen(history)["gangs"]]


def test_bc_1_the_start_town_comes_first_and_the_others_are_shuffled():
    history = started("blackrock-city", 3)
    order = ["blackrock", *shuffled(history, "towns", list(TOWNS)[1:])]
    state = seen(history, None)
    assert state["towns"] == [{"id": town, "flipped": False} for town in order]
    assert (len(order), state["silver"], state["prisoners"]) == (12, 10, 8)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_bc_2_each_gang_has_two_clocks_and_eight_bandits_and_seat_0_starts(seats):
    history = started("blackrock-city", seats)
    state = seen(history)
    assert [home(history, seat) for seat in range(seats)] == [(6, 2, 0, 0)] * seats
    assert [gang["clocks"] for gang in state["gangs"]] == [2] * seats
    assert (state["active"], state["sheriff"], state["leader"]) == (0, 0, {"seat": 0, "town": 0})


def test_bc_3_the_turn_goes_round_and_skips_those_who_have_bid_or_passed():
    assert rule_against(ring(seats=4), bid(1), seat=1) == "BC-3"
    history = play(ring(seats=4), bid(1), POSTPONE, PASS, POSTPONE)
    assert seen(history)["active"] == 1
    assert seen(play(history, bid(2)))["active"] == 3


def test_bc_3_the_last_rounds_winner_goes_first():
    history = play(ring(seats=3), bid(1), bid(2), bid(3))
    assert (seen(history)["round"], seen(history)["active"]) == (2, 2)
    assert seen(play(history, PASS))["active"] == 0


def test_bc_3_a_gang_with_no_legal_bid_passes_automatically():
    history = play(ring(gang(), gang(1), gang(0), gang()), bid(1))
    assert (stances(history), seen(history)["active"]) == (["bid", "passed", "passed", "waiting"], 3)


def test_bc_3_also_after_postponing():
    history = play(ring(gang(1), gang(), gang()), POSTPONE, bid(1), POSTPONE)
    assert (stances(history), seen(history)["active"]) == (["passed", "bid", "postponed"], 2)


def test_bc_4_a_bid_is_any_mix_from_home_and_may_be_lower_than_the_last():
    history = play(ring(gang(), gang(2, 1, 2, 1), gang()), bid(5), bid(1, 1, 1, 1))
    assert home(history, 1) == (1, 0, 1, 0)
    assert tuple(seen(history, None)["gangs"][1]["bid"].values()) == (1, 1, 1, 1)


@pytest.mark.parametrize("move", [bid(0), bid(7), bid(0, 3), bid(0, 0, 1), bid(2), bid(1, 1)])
def test_bc_4_a_bid_is_of_bandits_at_home_and_differs_from_every_other(move):
    assert rule_against(play(ring(), bid(2)), move) == "BC-4"


@pytest.mark.parametrize("move", [PASS, POSTPONE])
def test_bc_5_when_the_turn_comes_back_the_gang_must_bid(move):
    history = play(ring(), POSTPONE, bid(1))
    assert seen(history)["active"] == 0
    assert rule_against(history, move) == "BC-5"


def test_bc_5_the_turn_comes_back_at_once_if_nobody_else_is_undecided():
    history = play(ring(), bid(1), POSTPONE)
    assert (seen(history)["round"], seen(history)["active"]) == (1, 1)
    assert POSTPONE in legal(play(history, bid(2)), 1)


def test_bc_6_any_gang_may_pass_and_is_out_for_that_round_only():
    history = play(ring(), PASS)
    assert rule_against(history, bid(1), seat=0) == "BC-3"
    history = play(history, bid(1))
    assert (stances(history), home(history, 0)) == (["waiting", "waiting"], (6, 2, 0, 0))


def test_bc_7_the_sheriff_rides_one_town_for_each_bandit_that_is_not_crossed():
    assert seen(play(ring(gang(2, 1, 2, 1), sheriff=10, leader_town=5), bid(2, 1, 1, 1)))["sheriff"] == 1


@pytest.mark.parametrize(("leader", "after"), [(0, (3, 2, 1, 0)), (1, (5, 2, 1, 0))])
def test_bc_7_stopping_on_the_leaders_town_hits_that_gang_even_on_its_own_bid(leader, after):
    assert home(play(ring(leader=leader, leader_town=2), bid(2)), leader) == after


@pytest.mark.parametrize(("leader_town", "move"), [(0, bid(0, 2)), (1, bid(2))])
def test_bc_7_a_sheriff_who_stands_still_or_rides_past_hits_nobody(leader_town, move):
    assert home(play(ring(leader=1, leader_town=leader_town), move), 1) == (6, 2, 0, 0)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((1, 1, 1, 1), (0, 1, 2, 1)),
        ((0, 1, 1, 1), (0, 0, 1, 2)),
        ((0, 0, 1, 1), (0, 0, 0, 1)),
        ((0, 0, 0, 1), (0, 0, 0, 0)),
        ((0, 0, 0, 0), (0, 0, 0, 0)),
    ],
)
def test_bc_8_a_hit_wounds_or_else_kills_the_uncrossed_first(before, after):
    assert home(play(ring(gang(), gang(), gang(*before), leader=2, leader_town=1), bid(1)), 2) == after


def test_bc_8_bandits_in_a_bid_are_out_of_reach():
    history = play(ring(gang(2, 0, 1), leader_town=2), bid(2))
    assert (home(history, 0), seen(history)["gangs"][0]["bid"]["healthy"]) == ((0, 0, 0, 0), 2)


@pytest.mark.parametrize(("options", "ms"), [({}, 15_000), ({"hourglass_seconds": 4}, 4000)])
def test_bc_13_a_rival_spends_a_clock_and_the_gang_has_its_seconds(options, ms):
    history = moved(ring(options=options), 1, HOURGLASS)
    assert (seen(history)["hourglass"], seen(history)["gangs"][1]["clocks"]) == ({"by": 1, "on": 0}, 1)
    assert view(history, None)["deadlines"]["hourglass"] == history.last.at + ms


@pytest.mark.parametrize("move", [bid(1), POSTPONE, PASS])
def test_bc_13_any_decision_stops_the_hourglass(move):
    history = play(moved(ring(seats=3), 2, HOURGLASS), move)
    assert (seen(history)["hourglass"], view(history, None)["deadlines"]["hourglass"]) == (None, None)
    assert legal(history, 2) == [HOURGLASS]


def test_bc_13_it_is_turned_once_a_turn_by_a_rival_with_a_clock_at_a_table_that_has_it():
    turned = moved(ring(seats=3), 1, HOURGLASS)
    assert rule_against(ring(), HOURGLASS, seat=0) == "BC-13"
    assert rule_against(turned, HOURGLASS, seat=2) == "BC-13"
    assert rule_against(expired(turned), HOURGLASS, seat=2) == "BC-13"
    assert rule_against(ring(gang(), gang(clocks=0)), HOURGLASS, seat=1) == "BC-13"
    assert rule_against(ring(options={"hourglass_seconds": None}), HOURGLASS, seat=1) == "BC-13"


def test_bc_13_having_passed_or_having_no_bandits_is_no_bar():
    history = play(ring(gang(), gang(0), gang()), PASS)
    assert legal(history, 0) == legal(history, 1) == [HOURGLASS]


def test_bc_13_a_turn_that_comes_straight_back_is_a_new_turn():
    history = play(moved(play(ring(), bid(1)), 0, HOURGLASS), POSTPONE)
    assert legal(history, 0) == [HOURGLASS]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ((1, 1, 1, 1), (1, 1, 0, 1)),
        ((1, 1, 0, 1), (1, 1, 0, 0)),
        ((1, 1, 0, 0), (0, 1, 0, 0)),
        ((0, 2, 0, 0), (0, 1, 0, 0)),
    ],
)
def test_bc_14_running_out_costs_a_bandit_the_wounded_first_and_the_turn_goes_on(before, after):
    history = expired(moved(ring(gang(*before)), 1, HOURGLASS))
    assert (home(history, 0), seen(history)["active"], seen(history)["hourglass"]) == (after, 0, None)


def test_bc_14_a_gang_that_is_left_with_no_legal_bid_passes():
    history = expired(moved(play(ring(gang(), gang(2), gang()), bid(1)), 2, HOURGLASS))
    assert (stances(history), seen(history)["active"]) == (["bid", "passed", "waiting"], 2)
