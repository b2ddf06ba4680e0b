"""Picking bandits, and what the board says about the bid."""

from events.table.commands import HandOver
from tests.support.games import expired, moved
from tests.support.positions import HOURGLASS, PASS, POSTPONE, bid, gang, play, ring
from tests.viewer.games.blackrock_city.drawing import drawn, scene_of
from viewer.games.blackrock_city import PRESENTER
from viewer.games.scene import Mark


def ghosts(board):
    return {ghost["data-ride"]: ghost["data-to"] for ghost in board.having("data-ride")}


def test_the_forecast_shows_both_rides_the_hit_the_dead_and_the_loot():
    history = play(ring(gang(), gang(2, 0, 2), sheriff=4, leader_town=11), bid(4, 1))
    board = drawn(history, 1, "healthy-0 wounded-0 wounded-1")
    assert ghosts(board) == {"sheriff": "tin-cup", "leader": "bitter-creek"}
    assert (
        "The sheriff rides 3 towns to Tin Cup. The sheriff hits Ann: a bandit is wounded. "
        "Then the round ends Ann wins the round and rides 5 − 3 = 2 towns to Bitter Creek. "
        "The bandits ride home. Ann: 5 wounded. Bo: 1 wounded and 2 dead. "
        "Ann robs Bitter Creek and gets 1 gold and 2 prisoners. Bo bid second highest and takes 1 silver."
    ) in board.text


def test_crossed_bandits_leave_the_sheriff_where_he_is():
    board = drawn(ring(), 0, "healthy_crossed-0 healthy_crossed-1")
    assert ghosts(board) == {"leader": "copper-bend"}
    assert "The sheriff stays in Blackrock City. Then, if nobody else bids" in board.text


def test_a_robbery_that_would_fail_says_why():
    assert "The sheriff is in Bitter Creek, so Ann gets nothing." in drawn(ring(), 0, "healthy-0").text
    robbed = drawn(ring(flipped=(1,)), 0, "healthy_crossed-0")
    assert "Only one gang bid, and Bitter Creek has been robbed before, so it gets nothing." in robbed.text


def test_a_number_already_bid_is_explained_and_the_button_stays():
    board = drawn(play(ring(), bid(2)), 1, "healthy-0 healthy_crossed-1")
    assert "Ann has already bid 2. No two bids may be the same size" in board.text
    assert board.by_id("bid")["aria-disabled"] == "true"
    assert board.moves == [POSTPONE, PASS]


def test_picks_that_make_no_sense_are_ignored():
    board = drawn(ring(), 0, "healthy-1 healthy-1 wounded-0 healthy--1 healthy-99 healthy-² <b> -")
    assert board.pressed == ["b-healthy-1"]
    assert bid(1) in board.moves


def test_an_expiry_keeps_as_much_of_the_bid_as_still_exists():
    history = expired(moved(ring(gang(1, 0, 3)), 1, HOURGLASS))
    assert bid(1, 0, 2) in drawn(history, 0, "healthy-0 wounded-1 wounded-2").moves

    board = drawn(history, 0, "wounded-0 wounded-1 wounded-2")
    assert bid(0, 0, 2) in board.moves
    assert bid(0, 0, 1) in drawn(history, 0, board.by_id("wounded-1")["data-pick"]).moves


def test_a_waiting_gang_can_try_a_bid_but_not_make_it():
    board = drawn(ring(), 1, "healthy-0 healthy-1")
    assert ghosts(board)["sheriff"] == "copper-bend"
    assert board.moves == [HOURGLASS]


def test_a_gang_that_has_bid_sees_the_bids_as_they_stand():
    board = drawn(play(ring(), bid(2, 1)), 0, "healthy-0")
    assert "If the round ended now Ann wins with the only bid and rides 3 towns to Coyote Pass." in board.text
    assert not board.pressed + board.having("data-toggle")


def test_a_seat_that_a_bot_plays_has_no_controls():
    history = ring()
    assert "button" not in drawn(history.after(HandOver(0, "easy"), history.last.at)).tags


def test_the_hourglass_carries_its_deadline_only_while_it_runs():
    history = moved(ring(options={"hourglass_seconds": 30}), 1, HOURGLASS)
    (sand,) = drawn(history, None).having("data-deadline")
    assert (sand["data-deadline"], sand["data-length"]) == (str(history.table.hourglass_deadline), "30000")
    assert PRESENTER.ask(scene_of(history, 0)) == "The sand is running! Bid, postpone or pass."
    assert PRESENTER.ask(scene_of(history, 1)) == "Ann must bid, postpone or pass before the sand runs out."
    assert not drawn(expired(history)).having("data-deadline")


def test_a_table_without_the_hourglass_shows_no_clocks():
    board = drawn(ring(options={"hourglass_seconds": None}), 1)
    assert "#bc-clock" not in board.values("href")


def test_a_move_is_marked_by_the_rides_it_would_cause_and_a_refused_one_by_none():
    scene = scene_of(play(ring(), bid(1)), None)
    assert PRESENTER.move_marks(bid(2, 2), 1, scene) == [
        Mark("bitter-creek", "coyote-pass", "played"),
        Mark("coyote-pass", kind="played"),
    ]
    for refused in (bid(1), bid(0), bid(7), PASS):
        assert PRESENTER.move_marks(refused, 1, scene) == []
