import pytest

from tests.support.positions import END_TURN, FLEET, baltic, captain, fish, play, rule_against, sail, seen

FULL = "cod cod flounder herring salmon"


def unload(harbour):
    return {"type": "unload", "harbour": harbour}


def mine(history):
    return seen(history, 0)["captains"][0]


def test_mb_7_the_turn_ends_after_three_actions_in_any_mix():
    history = play(baltic(), fish("hel"), unload("gdansk"))
    assert (seen(history)["active"], seen(history)["actions_left"]) == (0, 1)
    history = play(history, sail("liepaja", "slupsk"))
    assert (seen(history)["active"], seen(history)["actions_left"]) == (1, 3)


def test_mb_7_a_captain_may_end_the_turn_earlier():
    assert seen(play(baltic(), END_TURN))["active"] == 1
    assert seen(play(baltic(), fish("hel"), END_TURN))["active"] == 1


def test_mb_7_launching_is_no_action():
    assert rule_against(baltic(), {"type": "launch", "to": "slupsk"}) == "MB-7"


def test_mb_8_a_cutter_sails_however_far_to_sea_or_harbour():
    line = captain(["bornholm", "slupsk", "hel", "curonia", "southern-deep"])
    assert "kobenhavn" in mine(play(baltic(line), sail("curonia", "kobenhavn")))["cutters"]
    assert "liepaja" in mine(play(baltic(line), sail("bornholm", "liepaja")))["cutters"]


def test_mb_8_the_fleet_must_be_one_group_afterwards():
    line = baltic(captain(["kobenhavn", "bornholm", "slupsk", "hel", "curonia"]))
    assert rule_against(line, sail("curonia", "riga")) == "MB-8"
    assert rule_against(line, sail("slupsk", "arkona")) == "MB-8"
    assert rule_against(line, sail("slupsk", "hano")) == "MB-8"


def test_mb_8_a_cutter_may_leave_the_middle_if_it_joins_the_parts_again():
    history = baltic(captain(["slupsk", "hel", "southern-deep"]), seats=5)
    assert mine(play(history, sail("hel", "midsjo")))["cutters"] == ["midsjo", "slupsk", "southern-deep"]


@pytest.mark.parametrize("move", [sail("hoburg", "slupsk"), sail("hel", "hel")])
def test_mb_8_it_is_ones_own_cutter_that_sails_and_to_another_space(move):
    assert rule_against(baltic(), move) == "MB-8"


def test_mb_9_fleets_share_a_space_but_a_captains_own_cutters_do_not():
    history = baltic(captain(), captain(["slupsk", *FLEET[:4]]))
    assert "slupsk" in mine(play(history, sail("liepaja", "slupsk")))["cutters"]
    assert rule_against(history, sail("liepaja", "hel")) == "MB-9"


def test_mb_10_a_fish_goes_face_up_into_the_hold():
    history = play(baltic(sea={"southern-deep": "amber salmon"}), fish("southern-deep", "salmon"))
    assert seen(history, 1)["captains"][0]["hold"] == ["salmon"]
    assert seen(history)["sea"]["southern-deep"] == ["amber"]


def test_mb_10_amber_goes_face_down_into_the_warehouse_even_with_a_full_hold():
    history = play(baltic(captain(hold=FULL), sea={"hel": "amber"}), fish("hel", "amber"))
    assert (mine(history)["warehouse"]["amber"], mine(history)["hold"]) == (1, FULL.split())
    to_a_rival = seen(history, 1)["captains"][0]
    assert (to_a_rival["stored"], to_a_rival["warehouse"]) == (1, None)


@pytest.mark.parametrize("move", [fish("slupsk"), fish("hel", "salmon"), fish("gdansk"), fish("curonia")])
def test_mb_10_fishing_needs_a_cutter_and_the_tile(move):
    assert rule_against(baltic(sea={"curonia": ""}), move) == "MB-10"


@pytest.mark.parametrize("discard", ["cod", "salmon"])
def test_mb_11_any_fish_goes_overboard_for_no_action_and_leaves_the_game(discard):
    before = baltic(captain(hold=FULL))
    after = play(before, fish("hel", "cod", discard))
    hold = [*FULL.split(), "cod"]
    hold.remove(discard)
    assert mine(after)["hold"] == sorted(hold)
    assert seen(after)["actions_left"] == 2
    assert (seen(after)["sea"]["hel"], seen(after)["bag"]) == ([], seen(before)["bag"])


@pytest.mark.parametrize(
    ("hold", "move"),
    [
        (FULL, fish("hel")),
        ("cod " * 5, fish("hel", "cod", "salmon")),
        ("cod " * 4, fish("hel", "cod", "cod")),
        (FULL, fish("curonia", "amber", "cod")),
    ],
)
def test_mb_11_a_fish_goes_overboard_exactly_when_room_is_needed(hold, move):
    assert rule_against(baltic(captain(hold=hold), sea={"curonia": "amber"}), move) == "MB-11"


def test_mb_12_every_fish_that_the_harbour_demands_is_unloaded_in_one_action():
    fleet = ["kobenhavn", "arkona", "bornholm", "slupsk", "hel"]
    history = play(baltic(captain(fleet, hold=FULL)), unload("kobenhavn"))
    assert mine(history)["hold"] == ["flounder", "salmon"]
    assert mine(history)["warehouse"] == {"amber": 0, "cod": 2, "flounder": 0, "herring": 1, "salmon": 0}
    assert seen(history)["actions_left"] == 2


@pytest.mark.parametrize("harbour", ["gdansk", "riga", "hel"])
def test_mb_12_unloading_needs_a_cutter_in_a_harbour_that_wants_a_fish(harbour):
    assert rule_against(baltic(captain(hold="salmon")), unload(harbour)) == "MB-12"


def test_mb_13_empty_spaces_are_filled_to_their_depth_in_map_order_when_the_turn_ends():
    history = baltic(sea={"arkona": "", "faro": "", "hanko": ""}, bag="amber salmon herring flounder cod")
    assert seen(play(history, fish("hel")))["sea"]["hanko"] == []
    state = seen(play(history, END_TURN))
    filled = [state["sea"][space] for space in ("hanko", "faro", "arkona")]
    assert (filled, state["bag"]) == ([["amber"], ["herring", "salmon"], ["flounder"]], 1)


def test_mb_13_a_space_with_anyones_cutter_or_with_a_tile_is_not_filled():
    history = baltic(captain(), captain(["slupsk", *FLEET[:4]]), sea={"slupsk": "", "hel": "", "faro": "cod"})
    assert seen(play(history, END_TURN))["sea"] == seen(history)["sea"]


def test_mb_13_when_the_bag_runs_out_the_rest_stays_unfilled():
    state = seen(play(baltic(sea={"faro": "", "arkona": ""}, bag="amber"), END_TURN))
    assert (state["sea"]["faro"], state["sea"]["arkona"], state["active"]) == (["amber"], [], 1)
