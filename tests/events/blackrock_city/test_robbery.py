import pytest

from events.table.view import view
from tests.support.positions import PASS, bid, gang, play, ring, rule_against, seen


def home(history, seat):
    return tuple(seen(history)["gangs"][seat]["home"].values())


def loot(history):
    return [(gang["gold"], gang["silver"]) for gang in seen(history)["gangs"]]


def robbing(town, *gangs, back=False, **changes):
    """Seat 0 outbids seat 1 by three to one, and rides to this town at position 2."""
    history = ring(*gangs, towns={2: town}, flipped=(2,) if back else (), **changes)
    return play(history, bid(2, 1), bid(1), *[PASS] * (history.table.seats - 2))


def winners(*gangs):
    return view(play(ring(*gangs), *[PASS] * len(gangs)), None)["result"]["winners"]


def test_bc_9_the_highest_bidder_rides_from_the_old_leaders_town_by_highest_minus_lowest():
    history = play(ring(seats=3, leader_town=11), bid(2), bid(5), bid(3))
    assert seen(history)["leader"] == {"seat": 1, "town": 2}


def test_bc_9_a_lone_bid_rides_its_own_number():
    history = play(ring(), PASS, bid(1, 1))
    assert (seen(history)["leader"], loot(history)) == ({"seat": 1, "town": 2}, [(0, 0), (3, 0)])


def test_bc_9_a_lone_bid_takes_nothing_from_a_town_that_is_back_side_up():
    history = play(ring(towns={2: "red-mesa"}, flipped=(2,)), PASS, bid(1, 1))
    assert (seen(history)["leader"], loot(history)) == ({"seat": 1, "town": 2}, [(0, 0), (0, 0)])
    assert home(history, 0) == (6, 2, 0, 0)


def test_bc_10_every_bid_comes_home_the_healthy_wounded_and_the_wounded_dead():
    history = play(ring(gang(2, 1, 2, 1), gang(2, 0, 2), towns={2: "tin-cup"}), bid(1, 1, 1, 1), bid(1, 0, 1))
    assert (home(history, 0), home(history, 1)) == ((1, 0, 2, 1), (1, 0, 2, 0))
    assert [gang["bid"] for gang in seen(history)["gangs"]] == [None, None]


def test_bc_10_wounds_come_before_the_robbery_so_an_ambush_reaches_the_bids():
    assert home(robbing("coyote-pass", gang(), gang(1), back=True), 1) == (0, 0, 0, 0)


@pytest.mark.parametrize(("back", "gold"), [(False, 1), (True, 3)])
def test_bc_11_the_winner_takes_the_upper_side_and_the_town_stays_back_side_up(back, gold):
    history = robbing("last-chance", back=back)
    assert (loot(history)[0], seen(history)["towns"][2]["flipped"]) == ((gold, 0), True)


def test_bc_11_the_sheriff_in_town_foils_the_robbery_and_the_town_is_not_turned():
    history = robbing("tin-cup", sheriff=11)
    assert (seen(history)["sheriff"], seen(history)["leader"]["town"]) == (2, 2)
    assert (loot(history), seen(history)["towns"][2]["flipped"]) == ([(0, 0), (0, 1)], False)


@pytest.mark.parametrize(("supply", "joined"), [(8, 2), (1, 1), (0, 0)])
def test_bc_11_prisoners_join_wounded_and_uncrossed_while_the_supply_lasts(supply, joined):
    history = robbing("bitter-creek", prisoners=supply)
    assert (home(history, 0), seen(history)["prisoners"]) == ((4, 1, 2 + joined, 1), supply - joined)


def test_bc_11_healing_takes_the_crossed_first():
    assert home(robbing("fort-mercy", back=True), 0) == (5, 2, 1, 0)
    assert home(robbing("sweetwater", back=True), 0) == (4, 2, 2, 0)


def test_bc_11_an_ambush_hits_every_other_gang():
    history = robbing("red-mesa", back=True, seats=3)
    assert [home(history, seat) for seat in range(3)] == [(4, 1, 2, 1), (4, 2, 2, 0), (5, 2, 1, 0)]
    assert loot(history)[0] == (1, 0)


@pytest.mark.parametrize(("silver", "taken"), [(10, 1), (1, 1), (0, 0)])
def test_bc_12_the_second_highest_takes_one_silver_if_any_is_left(silver, taken):
    history = play(ring(seats=3, silver=silver), bid(1), bid(4), bid(2))
    assert [own for _, own in loot(history)] == [0, 0, taken]
    assert seen(history)["silver"] == silver - taken


def test_bc_12_loot_lies_behind_the_screen():
    gangs = seen(robbing("tin-cup"), 1)["gangs"]
    assert [(gang["gold"], gang["silver"]) for gang in gangs] == [(None, None), (0, 1)]


def test_bc_15_the_game_ends_when_every_gang_passes_and_that_round_counts():
    history = play(robbing("tin-cup"), PASS, PASS)
    state = seen(history, None)
    assert (state["phase"], state["round"], state["active"]) == ("over", 2, None)
    assert [(gang["stance"], gang["gold"]) for gang in state["gangs"]] == [("waiting", 3), ("waiting", 0)]
    assert rule_against(history, PASS, seat=0) == "BC-15"


@pytest.mark.parametrize(("town", "phase", "round"), [("tin-cup", "over", 1), ("dry-gulch", "bidding", 2)])
def test_bc_15_or_when_a_round_is_resolved_and_no_gang_has_a_bandit(town, phase, round):
    history = play(ring(gang(0, 0, 2), gang(0, 0, 1), towns={1: town}), bid(0, 0, 2), bid(0, 0, 1))
    assert (seen(history)["phase"], seen(history)["round"]) == (phase, round)


def test_bc_16_the_most_gold_plus_silver_wins_and_ties_go_to_the_most_gold():
    assert winners(gang(gold=4), gang(gold=2, silver=3)) == [1]
    assert winners(gang(gold=3, silver=2, last_attack=2), gang(gold=4, silver=1, last_attack=1)) == [1]


def test_bc_16_then_to_the_tied_gang_that_attacked_last_even_if_it_was_foiled():
    history = ring(gang(gold=2, last_attack=1), gang(gold=2, last_attack=2), round=3)
    history = play(history, bid(1), PASS, PASS, PASS)
    assert view(history, None)["result"] == {"scores": [2, 2], "winners": [0]}


def test_bc_16_tied_gangs_that_never_attacked_share_the_win():
    assert winners(gang(silver=1), gang(last_attack=1), gang(silver=1)) == [0, 2]
