import json

import pytest

from events.canonical import canonical
from events.facts import ALL
from events.table.commands import Abandon, HandOver
from tests.support.positions import baltic, captain, fish, sail, tax, token
from tests.viewer.games.mare_balticum.boards import drawn, game, page, scene

FULL = "cod cod flounder herring salmon"
FOUR_TOKENS = {"cod": 0, "flounder": 1, "herring": 2, "salmon": 3}


def presses_needed(history, seat):
    """The fewest presses for each move that the controls lead to, using only those that a phone shows."""
    found, seen, frontier = {}, set(), [("", "nothing")]
    for presses in (1, 2, 3):
        following = []
        for picks, held in frontier:
            board = page(history, seat, picks, held=held)
            ids = [element["id"] for element in board.having("id")]
            assert len(ids) == len(set(ids))
            assert all(move in history.table.legal(seat) for move in board.moves)
            for control in board.controls:
                assert control["id"].startswith("b-")
                if control["tag"] != "button":
                    assert (control["role"], control["tabindex"]) == ("button", "0")
                    assert control["aria-label"]
                if "mb-catch" in control["class"].split():
                    continue
                if "data-move" in control:
                    found.setdefault(canonical(json.loads(control["data-move"])), presses)
                elif (
                    state := (control.get("data-pick", ""), control.get("data-hold", "nothing"))
                ) not in seen:
                    seen.add(state)
                    following.append(state)
        frontier = following
    return found


def company(*captains, time_tiles=1):
    return baltic(*captains, phase="company", time_tiles=time_tiles)


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_every_legal_move_is_within_three_presses(seats):
    tried = set()
    for number, history in enumerate(game(seats)[:-1]):
        seat = history.table.waiting_for[0]
        legal = history.table.legal(seat)
        kinds = frozenset((move["type"], bool(move.get("discard"))) for move in legal)
        if kinds not in tried or number % 50 == 0:
            tried.add(kinds)
            assert set(presses_needed(history, seat)) == set(map(canonical, legal))
    assert len({kind for kinds in tried for kind, _ in kinds}) >= 7


def test_catching_and_unloading_take_one_press_and_sailing_two():
    needed = presses_needed(baltic(captain(hold="cod")), 0)
    assert needed[canonical(fish("hel"))] == 1
    assert needed[canonical({"type": "unload", "harbour": "gdansk"})] == 1
    assert needed[canonical(sail("gdansk", "hoburg"))] == 2


def test_tiles_and_signs_on_the_chart_can_be_pressed():
    history = baltic(captain(hold="cod"), sea={"southern-deep": "amber salmon"})
    on_chart = {control["data-move"].encode() for control in page(history).of_class("mb-catch")}
    wanted = {canonical(move) for move in history.table.legal(0) if move["type"] in ("fish", "unload")}
    assert on_chart == wanted
    assert len(wanted) == 6


def test_a_picked_cutter_lights_exactly_the_spaces_it_can_sail_to():
    history = baltic()
    lit = {space["data-spot"] for space in page(history, held="gdansk").of_class("mb-lit")}
    assert lit == {move["to"] for move in history.table.legal(0) if move.get("from") == "gdansk"}
    assert "hoburg" in lit
    assert not page(history).of_class("mb-lit")


def test_a_cutter_that_cannot_leave_says_why():
    history = baltic(captain(("hano", "midsjo", "southern-deep")), seats=5)
    assert "holds your fleet together" in page(history, held="midsjo").text


def test_a_full_hold_asks_which_fish_goes_overboard():
    history = baltic(captain(hold=FULL), sea={"hel": "salmon"})
    offered = [move for move in page(history, picks="catch:hel:salmon").moves if move["type"] == "fish"]
    assert offered == [fish("hel", "salmon", discard) for discard in FULL.split()]


def test_a_token_and_its_market_are_picked_in_either_order():
    assert token("cod", 3) in page(company(), picks="token:3").moves
    assert token("cod", 3) in page(company(), picks="market:cod").moves
    assert page(company()).moves == []


@pytest.mark.parametrize(
    ("hold", "warehouse"),
    [(FULL, "amber amber cod cod flounder herring salmon"), ("cod", "cod"), ("cod", "amber amber")],
)
def test_every_way_to_pay_the_tax_can_be_pointed_at(hold, warehouse):
    history = company(captain(hold=hold, warehouse=warehouse))
    assert set(presses_needed(history, 0)) == set(map(canonical, history.table.legal(0)))


@pytest.mark.parametrize(("hold", "warehouse"), [("", ""), ("cod", ""), ("cod", "amber"), ("", "amber cod")])
def test_a_captain_who_cannot_pay_gives_up_everything_in_one_press(hold, warehouse):
    history = company(captain(hold=hold, warehouse=warehouse, markets=FOUR_TOKENS), time_tiles=5)
    assert page(history).moves == [tax(hold, warehouse)]


@pytest.mark.parametrize(
    "picks", ['"><b>', "cutter:riga", "cutter:", "catch:hel:cod", "token:9", "market:amber", "safe hold:cod"]
)
def test_picks_that_make_no_sense_change_nothing(picks):
    for history in (baltic(), company(), game(3)[0], game(3)[4]):
        assert drawn(scene(history, picks=picks)) == drawn(scene(history))


def test_a_board_with_no_decision_has_no_controls():
    history = baltic()
    boards = [
        page(history, held="hel", playable=False),
        page(history, 1),
        page(history, None),
        page(history, ALL),
        page(history.after(HandOver(0, "easy"), history.last.at)),
        page(history.after(Abandon("agreed"), history.last.at)),
    ]
    for board in boards:
        assert board.controls == board.having("tabindex") == []
