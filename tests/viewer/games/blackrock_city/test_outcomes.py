"""How a round ended, and how the game did."""

import msgspec
import pytest

from events.games import GAMES
from events.table.commands import Abandon, Resign, ReverseExpiry, Start
from events.table.history import History
from tests.support.games import DAWN, expired, moved
from tests.support.positions import HOURGLASS, PASS, bid, gang, play, ring
from tests.viewer.games.blackrock_city.drawing import GAME, drawn, scene_of
from viewer.games.blackrock_city import PRESENTER


def told(history):
    return [" ".join(said.split()) for said in PRESENTER.narrate(history.steps()[-1], scene_of(history))]


def counted(history):
    return PRESENTER.board(scene_of(history)).count.steps


def branch_of(history):
    table = history.table
    position = msgspec.to_builtins(GAMES[GAME].to_branch(table.state))
    branch = History.begin("branch", history.seed, table.game, table.seats, table.options, DAWN, position)
    return branch.after(Start(table.nonces, table.bots), DAWN)


def test_an_ambush_is_told_gang_by_gang():
    history = play(ring(gang(), gang(0, 0, 2), gang(0), flipped=(9,), leader_town=7), bid(2, 1), bid(0, 0, 1))
    assert told(history) == [
        "Bo bids 1 wounded.",
        "The sheriff rides 1 town to Coyote Pass.",
        "Cy cannot bid, and passes.",
        "Ann wins the round and rides 3 − 1 = 2 towns to Red Mesa.",
        "The bandits ride home. Ann: 3 wounded. Bo: 1 dead.",
        "Ann robs Red Mesa and gets 1 gold and an ambush.",
        "The ambush hits Bo: a wounded bandit dies.",
        "The ambush hits Cy: nobody is at home.",
        "Bo bid second highest and takes 1 silver.",
    ]


def test_gangs_that_cannot_bid_share_a_sentence():
    history = play(ring(gang(), gang(1), gang(0), gang()), bid(0, 1))
    assert told(history) == ["Ann bids 1 healthy crossed.", "Bo and Cy cannot bid, and pass."]


def test_the_hourglass_is_told_from_its_turning_to_a_ruling():
    turned = moved(ring(), 1, HOURGLASS)
    late = expired(turned)
    upheld = late.after(ReverseExpiry(late.last.seq), late.last.at)
    assert [*told(turned), *told(late), *told(upheld)] == [
        "Bo turns the hourglass on Ann.",
        "The sand runs out: Ann loses a healthy bandit.",
        "After a ruling, Ann gets a healthy bandit back.",
    ]


def test_a_rounds_outcome_stays_until_the_next_round_has_ended():
    history = play(ring(), bid(4), bid(1), bid(1))
    assert "How round 1 ended Ann 4 Bo 1 Ann wins the round and rides 4 − 1 = 3 towns" in drawn(history).text
    assert "How round 2 ended Bo 2 Ann 1" in drawn(play(history, bid(2))).text


def test_a_branch_is_drawn_from_the_middle_of_a_round():
    branch = branch_of(play(ring(), bid(4)))
    assert "Has bid 4: 4 healthy." in drawn(branch, 1).text
    assert told(branch) == []
    assert "Ann wins the round and rides 4 − 1 = 3 towns" in drawn(play(branch, bid(1))).text


@pytest.mark.parametrize(
    ("rival", "steps"),
    [
        (gang(gold=1, silver=1), ["Ann has the most gold and silver: 5."]),
        (gang(gold=5), ["Bo and Ann have 5 each, so gold decides.", "Bo has the most gold: 5."]),
        (
            gang(gold=3, silver=2),
            [
                "Ann and Bo have 5 each, so gold decides.",
                "Ann and Bo have 3 gold each, so the latest attack decides.",
                "None of them ever attacked a town, so they share the win.",
            ],
        ),
    ],
)
def test_the_count_goes_as_far_down_the_tie_breaks_as_it_must(rival, steps):
    history = play(ring(gang(gold=3, silver=2), rival), PASS, PASS)
    assert counted(history) == ["Every gang passed in round 1, which ended the game.", *steps]
    assert "3 + 2 = 5" in drawn(history, part="scoring").text


def test_the_latest_attack_is_named_by_its_round_unless_it_came_before_the_branch():
    foiled = play(ring(), PASS, bid(1))
    assert counted(play(foiled, PASS, PASS))[-1] == "Bo attacked most recently, in round 1."
    assert counted(play(branch_of(foiled), PASS, PASS))[-1] == (
        "Bo attacked most recently, before this branch began."
    )


def test_a_game_can_end_for_want_of_bandits():
    history = play(ring(gang(0, 0, 1), gang(0)), bid(0, 0, 1))
    assert counted(history)[0] == "After round 1 no gang had a bandit left, which ended the game."


def test_the_richest_gang_does_not_win_if_it_resigned():
    history = play(ring(gang(gold=9), gang(gold=1)), PASS)
    history = play(history.after(Resign(0), history.last.at), PASS)
    assert counted(history)[1:] == ["Ann resigned, and cannot win.", "Bo has the most gold and silver: 1."]


def test_an_abandoned_game_shows_its_loot_with_no_winner_and_nothing_running():
    history = moved(ring(gang(), gang(gold=4)), 1, HOURGLASS)
    history = history.after(Abandon("agreed"), history.last.at)
    board = drawn(history)
    assert "button" not in board.tags
    assert not board.having("data-deadline")
    assert "deciding" not in board.text
    assert "4 + 0 = 4" in drawn(history, part="scoring").text
    assert counted(history) == ["The game was not played to the end, so nobody wins."]
