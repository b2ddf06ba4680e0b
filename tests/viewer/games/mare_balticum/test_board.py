import random
import re
from itertools import combinations, pairwise
from math import dist

import pytest

from events.facts import ALL
from events.mare_balticum.chart import SPACES
from events.table.commands import Abandon, Undo
from events.table.view import Log
from tests.support.games import branch_of, eventful_ending, eventful_game
from tests.support.positions import END_TURN, baltic, captain, fish, play, sail
from tests.viewer.games.mare_balticum.boards import NAMES, Page, drawn, game, page, rules_page, scene, sprites
from viewer.games.mare_balticum import PRESENTER, recent_moves
from viewer.games.scene import Mark, Scene


def undone(history):
    return history.after(Undo(0), history.last.at)


def cutters(history):
    return {cutter.id: cutter.space for cutter in PRESENTER.board(scene(history, None)).cutters}


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_board_shows_every_piece_to_all_eyes(seats):
    symbols = {element["id"] for element in Page(sprites()).having("id")}
    for history in [*game(seats)[::23], game(seats)[-1]]:
        state = history.table.state
        for eyes in (*range(seats), None, ALL):
            board = page(history, eyes, prefix="x")
            assert all(element["id"].startswith("x-") for element in board.having("id"))
            assert {element["href"][1:] for element in board.having("href")} <= symbols
            assert {element["data-spot"] for element in board.having("data-spot")} == set(SPACES)
            assert len(board.having("data-glide")) == sum(len(each.cutters) for each in state.captains)
            tiles = [each["href"].split("-")[-1] for each in board.having("id") if "-tile-" in each["id"]]
            assert tiles == [tile for space in SPACES for tile in (state.demand | state.sea)[space]]
            assert not board.having("style")


@pytest.mark.parametrize("branch", [False, True])
def test_a_cutter_keeps_its_id_through_sailing_and_undo(branch):
    if branch:
        history = eventful_ending(branch_of(game(3)[-1], game(3)[40].last.seq), random.Random(1))
    else:
        history = eventful_game("mare-balticum", 4, seed=1)
    steps = history.steps()[1:]
    positions = [cutters(history.until(step[0].seq)) for step in steps]
    assert {"ActionUndone", "CutterSailed"} <= {step[0].type for step in steps}
    for step, (before, after) in zip(steps[1:], pairwise(positions), strict=True):
        moved = [(before[name], after[name]) for name in before if before[name] != after[name]]
        if step[0].type == "CutterSailed":
            assert moved == [(step[0].data["origin"], step[0].data["to"])]
        else:
            assert len(moved) <= (step[0].type == "ActionUndone")
    recent_moves._at_turn.clear()
    assert cutters(history) == positions[-1]


def test_a_late_position_reads_only_the_end_of_the_log():
    class Watched(Log):
        def __getitem__(self, index):
            read.append(index)
            return super().__getitem__(index)

    history, read = game(5)[-2], []
    drawn(scene(history))
    drawn(Scene(history.table.game, scene(history).view, Watched(history, 0), NAMES))
    assert len(read) < 60 < len(history.events) / 4


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_fleets_that_share_a_space_do_not_hide_each_other(seats):
    for tiles in ("", "cod"):
        board = PRESENTER.board(scene(baltic(seats=seats, sea={"hel": tiles})))
        points = [cutter.at for cutter in board.cutters if cutter.space == "hel"]
        assert len(points) == seats
        assert min(dist(*pair) for pair in combinations(points, 2)) >= 27


def test_the_last_move_is_marked_until_it_is_undone():
    history = play(baltic(), sail("gdansk", "hoburg"), fish("hel"))
    board = page(history, 1)
    assert [len(board.of_class(name)) for name in ("mb-course", "mb-ripple", "mb-touched")] == [1, 1, 1]
    assert [trace.at for trace in PRESENTER.board(scene(history)).traces[0][1] if trace.latest] == [
        (300, 552)
    ]
    assert not page(undone(history)).of_class("mb-ripple")
    assert page(undone(history)).of_class("mb-course")
    assert not page(undone(undone(history))).of_class("mb-trace")


def test_a_turn_stays_marked_until_its_captain_is_to_move_again():
    def marked():
        return [seat for seat, _ in PRESENTER.board(scene(history, connected=())).traces]

    history = play(baltic(), sail("gdansk", "hoburg"), END_TURN)
    assert marked() == [0]
    history = play(history, fish("hel"))
    assert marked() == [0, 1]
    assert [seat for seat, _ in PRESENTER.board(scene(history)).traces] == [1]
    while history.table.waiting_for != (0,):
        history = play(history, END_TURN)
    assert marked() == [1]


def test_secrets_leave_no_trace_in_a_rivals_board():
    one = baltic(captain(warehouse="amber cod", markets={"cod": 3}, contract=("cod", "salmon")))
    other = baltic(captain(warehouse="salmon salmon", markets={"cod": 0}, contract=("flounder", "herring")))
    for part in ("board", "scoring"):
        for eyes in (1, 2, None):
            assert drawn(scene(one, eyes), part) == drawn(scene(other, eyes), part)
        for eyes in (0, ALL):
            assert drawn(scene(one, eyes), part) != drawn(scene(other, eyes), part)


def test_names_stay_text():
    names = ("<script>alert(1)</script>", '" onload="x', "Søren 🐟 %(name)s")
    for history, part in ((game(3)[30], "board"), (game(3)[-1], "board"), (game(3)[-1], "scoring")):
        board = Page(drawn(scene(history, names=names), part))
        assert all(name in board.text for name in names)
        assert not board.having("onload")
        assert "script" not in {element["tag"] for element in board.elements}


def test_screen_readers_get_the_whole_position():
    mine = captain(hold="cod cod", warehouse="amber salmon", markets={"cod": 3}, contract=("cod", "salmon"))
    history = baltic(mine, sea={"southern-deep": "amber herring", "hel": ""}, time_tiles=1)
    for line in (
        "Time tiles drawn: 1 of 6. 9 tiles are in the bag. Ann has 3 actions left.",
        "Cutters: Curonian Coast, Gdańsk, Hel, Liepāja and Southern Deep. Hold: 2 cod.",
        "Warehouse: 1 piece of amber and 1 salmon. Market for cod: ×3.",
        "Contract: 2 cod and 2 salmon.",
        "Riga buys herring and salmon.",
        "Southern Deep, deep: amber, herring.",
        "Hel, shallow: no tiles.",
    ):
        assert line in page(history).text
    assert "Warehouse: 2 hidden tiles. Market for cod: a hidden token." in page(history, 1).text


@pytest.mark.parametrize("seats", [3, 4, 5])
def test_the_final_count_comes_to_the_result(seats):
    history = game(seats)[-1]
    totals = re.findall(r"Total (\d+)", Page(drawn(scene(history, None), "scoring")).text)
    assert list(map(int, totals)) == sorted(history.table.result.scores, reverse=True)


def test_the_final_count_shows_its_arithmetic():
    markets = {"cod": 3, "flounder": 0, "herring": 1, "salmon": 2}
    stock = "amber amber amber cod cod cod salmon"
    history = baltic(captain(hold="cod", warehouse=stock, markets=markets, contract=("cod", "salmon")))
    abandoned = history.after(Abandon("agreed"), history.last.at)
    assert (
        "Cod 3 ×3 = 9 Flounder 0 ×0 = 0 Herring 0 ×1 = 0 Salmon 1 ×2 = 2 Amber 3 − 1 = 2 "
        "Contract 2 cod and 2 salmon ✓ 6 Total 19 1 piece of amber stands in for a missing fish. "
        "1 fish left in the hold scores nothing."
    ) in Page(drawn(scene(abandoned, None), "scoring")).text


def test_moves_become_marks_on_the_chart():
    marks = [
        mark for move in (sail("hel", "riga"), fish("hel")) for mark in PRESENTER.move_marks(move, 0, None)
    ]
    assert marks == [Mark("hel", "riga"), Mark("hel")]
    assert len(page(baltic(), marks=marks).of_class("mark")) == 2


def test_the_rules_page_anchors_every_rule_and_marks_house_rules():
    rules = Page(rules_page())
    assert [element["id"] for element in rules.having("id")] == [f"MB-{number}" for number in range(1, 22)]
    symbols = {element["id"] for element in Page(sprites()).having("id")}
    assert {element["href"][1:] for element in rules.having("href")} <= symbols
    assert "House rule Captains who tie share the win." in rules.text
    assert "Filip Miłuński" in rules.text
    assert "unofficial" in rules.text
