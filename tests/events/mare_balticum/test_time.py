import pytest

from events.table.view import view
from tests.support.games import moved
from tests.support.positions import (
    END_TURN,
    baltic,
    captain,
    fish,
    legal,
    play,
    rule_against,
    seen,
    tax,
    token,
)

MARKETS = {"cod": 3, "flounder": 2, "herring": 1, "salmon": 0}


def company(*captains, time_tiles=1):
    return baltic(*captains, phase="company", actions_left=0, time_tiles=time_tiles)


def spent(**rest):
    """A captain who has played all five tokens."""
    return captain(markets=MARKETS, tax_paid=True, **rest)


def before_winter(active, **changes):
    return baltic(spent(), spent(), spent(), time_tiles=5, active=active, **changes)


def result(*captains, options=None):
    captains = (*captains, *[spent()] * (3 - len(captains)))
    return view(play(baltic(*captains, options=options, time_tiles=6, active=2), END_TURN), None)["result"]


def payments(history):
    return {(" ".join(move["hold"]), " ".join(move["warehouse"])) for move in legal(history, 0, "pay_tax")}


def test_mb_14_a_time_tile_pauses_the_refill_until_every_captain_has_played():
    history = baltic(sea={"faro": "", "arkona": ""}, bag="amber time salmon herring cod", active=2)
    history = play(history, END_TURN)
    for seat, waiting in [(1, [0, 1, 2]), (2, [0, 2]), (0, [0])]:
        state = seen(history)
        assert (state["phase"], state["round"], state["active"], state["time_tiles"]) == ("company", 2, 2, 1)
        assert (state["sea"]["faro"], view(history, None)["waiting_for"]) == (["amber"], waiting)
        history = moved(history, seat, token("cod", 1))
    state = seen(history)
    assert (state["sea"]["faro"], state["sea"]["arkona"]) == (["amber", "salmon"], ["herring"])
    assert (state["phase"], state["round"], state["active"], state["bag"]) == ("actions", 3, 0, 1)


def test_mb_14_a_half_filled_space_is_completed_across_two_time_tiles():
    history = play(baltic(sea={"faro": ""}, bag="amber time time salmon cod"), END_TURN)
    history = play(history, *[token("cod", 0)] * 3)
    assert (seen(history)["phase"], seen(history)["time_tiles"]) == ("company", 2)
    assert seen(play(history, *[token("salmon", 1)] * 3))["sea"]["faro"] == ["amber", "salmon"]


def test_mb_14_there_is_one_token_for_each_time_tile_and_nothing_else_meanwhile():
    assert rule_against(baltic(), token("cod", 1)) == "MB-14"
    assert rule_against(company(), fish("hel")) == "MB-14"
    assert rule_against(play(company(), token("cod", 1)), token("salmon", 2), seat=0) == "MB-14"


def test_mb_15_others_see_the_market_and_not_the_number():
    history = play(company(), token("herring", 2))
    markets = [seen(history, eyes)["captains"][0]["markets"] for eyes in (0, 1, None)]
    assert markets == [{"herring": 2}, {"herring": None}, {"herring": None}]


@pytest.mark.parametrize("move", [token("cod", 1), token("salmon", 0)])
def test_mb_15_a_market_takes_one_token_and_a_token_is_played_once(move):
    history = company(captain(markets={"cod": 0}), time_tiles=2)
    assert len(legal(history, 0, "place_token")) == 9
    assert rule_against(history, move) == "MB-15"


def test_mb_16_the_tax_is_any_two_fish_from_hold_or_warehouse_or_two_amber():
    history = company(captain(hold="cod salmon", warehouse="amber amber herring herring"))
    assert payments(history) == {
        ("cod salmon", ""),
        ("cod", "herring"),
        ("salmon", "herring"),
        ("", "herring herring"),
        ("", "amber amber"),
    }
    after = seen(play(history, tax("salmon", "herring")), 1)["captains"][0]
    assert (after["hold"], after["stored"], after["tax_paid"]) == (["cod"], 3, True)


def test_mb_16_a_payment_in_any_order_is_recorded_sorted():
    history = play(company(captain(hold="cod salmon")), tax("salmon cod"))
    assert history.last.data["move"] == tax("cod salmon")


@pytest.mark.parametrize(
    "move", [tax(), tax("cod"), tax("cod", "amber"), tax("cod cod"), tax("cod salmon", "herring")]
)
def test_mb_16_nothing_else_pays_the_tax(move):
    assert rule_against(company(captain(hold="cod salmon", warehouse="amber herring")), move) == "MB-16"


def test_mb_16_the_safe_is_played_once():
    history = company(captain(hold="cod cod", tax_paid=True), time_tiles=2)
    assert rule_against(history, tax("cod cod")) == "MB-16"


@pytest.mark.parametrize(("hold", "warehouse"), [("", ""), ("cod", ""), ("cod", "amber"), ("", "amber cod")])
def test_mb_16_a_captain_who_cannot_pay_plays_the_safe_last_and_gives_up_everything(hold, warehouse):
    assert rule_against(company(captain(hold=hold, warehouse=warehouse)), tax(hold, warehouse)) == "MB-16"
    last = company(captain(hold=hold, warehouse=warehouse, markets=MARKETS), time_tiles=5)
    assert legal(last, 0) == [tax(hold, warehouse)]
    after = seen(play(last, tax(hold, warehouse)))["captains"][0]
    assert (after["hold"], after["stored"]) == ([], 0)


def test_mb_17_after_winter_the_refill_is_completed_and_the_round_played_out():
    history = play(before_winter(0, sea={"faro": ""}, bag="time amber salmon herring cod"), END_TURN)
    state = seen(history)
    assert (state["phase"], state["time_tiles"], state["sea"]["faro"]) == ("actions", 6, ["amber", "salmon"])
    assert view(play(history, END_TURN), 0)["status"] == "playing"
    history = play(history, END_TURN, END_TURN)
    assert (view(history, 0)["status"], seen(history)["round"], seen(history)["active"]) == (
        "finished",
        2,
        None,
    )
    assert rule_against(history, END_TURN, seat=0) == "MB-17"


def test_mb_17_winter_in_the_last_seats_refill_ends_the_game_after_that_refill():
    state = seen(play(before_winter(2, sea={"faro": ""}, bag="time amber salmon"), END_TURN))
    assert (state["phase"], state["sea"]["faro"]) == ("over", ["amber", "salmon"])


def test_mb_18_after_round_30_the_time_tiles_are_taken_out_one_by_one():
    history = baltic(round=29, active=2, sea={"hanko": ""}, bag="amber salmon" + " time cod" * 6)
    history = play(history, END_TURN, END_TURN, END_TURN)
    assert (seen(history)["round"], seen(history)["time_tiles"]) == (30, 0)
    history = play(history, END_TURN)
    for number, move in enumerate([*(token(*placed) for placed in MARKETS.items()), tax()], 1):
        assert (seen(history)["phase"], seen(history)["time_tiles"]) == ("company", number)
        history = play(history, move, move, move)
    state = seen(history)
    assert (state["phase"], state["round"], state["time_tiles"], state["bag"]) == ("over", 30, 6, 7)


def test_mb_18_the_last_refill_comes_first():
    history = play(baltic(round=30, active=2, sea={"faro": ""}, bag="amber time salmon cod time"), END_TURN)
    state = seen(play(history, *[token("cod", 0)] * 3))
    assert (state["sea"]["faro"], state["time_tiles"], state["bag"]) == (["amber", "salmon"], 2, 1)


def test_mb_19_warehouse_fish_score_their_market_amber_one_and_the_hold_nothing():
    rich = spent(warehouse="cod cod flounder herring salmon amber amber")
    assert result(spent(hold="cod cod cod"), rich) == {"scores": [0, 11, 0], "winners": [1]}


def test_mb_19_a_tie_is_a_shared_win():
    tied = result(spent(warehouse="cod"), spent(), spent(warehouse="flounder amber"))
    assert tied == {"scores": [3, 0, 3], "winners": [0, 2]}


def test_mb_19_everything_is_revealed_at_the_end():
    history = play(baltic(spent(warehouse="cod"), time_tiles=6, active=2), END_TURN)
    revealed = seen(history, None)["captains"][0]
    assert (revealed["markets"], revealed["warehouse"]["cod"]) == (MARKETS, 1)


@pytest.mark.parametrize(
    ("warehouse", "score"),
    [
        ("herring herring salmon salmon", 2 + 6),
        ("herring herring salmon salmon amber", 2 + 6 + 1),
        ("herring herring herring salmon", 3),
        ("herring herring salmon amber amber", 2 + 6 + 1),
        ("amber amber amber amber", 6),
        ("amber amber amber", 3),
    ],
)
def test_mb_21_a_contract_scores_six_and_amber_stands_in_only_if_there_is_enough(warehouse, score):
    token_hash = spent(warehouse=warehouse, hold="salmon salmon", contract=("herring", "salmon"))
    assert result(token_hash, options={"contracts": True})["scores"][0] == score
