import pytest

from events.games import GAMES
from events.refusal import Refusal
from events.table.commands import Abandon, HandOver, Move, Resign, Restore, Start, Undo
from events.table.history import History
from events.table.view import view
from tests.support.games import DAWN, seed_from
from tests.support.positions import END_TURN, PASS, baltic, bid, captain, fish, gang, play, ring, sail, seen


def opened(seats=4):
    game = GAMES["mare-balticum"]
    return History.begin("open", seed_from(0), game, seats, game.options.load({}), DAWN)


def start(players):
    return Start(("",) * players, (None,) * players)


def refusal(history, command):
    with pytest.raises(Refusal) as refused:
        history.after(command, 0)
    return str(refused.value)


def test_an_open_table_has_no_position_and_takes_no_move():
    shown = view(opened(), 0)
    assert (shown["status"], shown["state"], shown["legal"], shown["waiting_for"]) == ("open", None, [], [])
    assert "not started" in refusal(opened(), Move(0, END_TURN))


def test_a_table_starts_once_with_those_present_if_they_are_enough():
    history = opened().after(start(3), 0)
    assert len(seen(history)["captains"]) == 3
    assert "3 players" in refusal(opened(), start(2))
    assert refusal(opened(), start(5))
    assert "started already" in refusal(history, start(3))
    assert "no such seat" in refusal(history, Move(3, END_TURN))
    assert "no such seat" in refusal(history, Move(-1, END_TURN))


def test_a_table_cannot_have_more_seats_than_its_game():
    with pytest.raises(Refusal, match="3 to 5"):
        opened(seats=6)


def test_undo_takes_back_the_last_action_and_the_log_keeps_both():
    before = baltic(captain(hold="cod " * 5), sea={"hel": "salmon"})
    fished = play(before, fish("hel", "salmon", "cod"))
    once = play(fished, sail("liepaja", "slupsk")).after(Undo(0), 0)
    twice = once.after(Undo(0), 0)
    assert (seen(once), seen(twice)) == (seen(fished), seen(before))
    assert [event.type for event in twice.events[-4:]] == [
        "TileFished",
        "CutterSailed",
        *["ActionUndone"] * 2,
    ]
    assert twice.last.data["step"] == fished.last.step
    assert "nothing to undo" in refusal(twice, Undo(0))


def test_only_the_mover_can_undo():
    history = play(baltic(), fish("hel"))
    assert [view(history, eyes)["can_undo"] for eyes in (0, 1, None)] == [True, False, False]
    assert "nothing to undo" in refusal(history, Undo(1))


@pytest.mark.parametrize("bag", ["cod", "time cod"])
@pytest.mark.parametrize("ending", [[END_TURN], [fish("curonia"), fish("liepaja")]])
def test_the_action_that_ends_a_turn_is_final(ending, bag):
    assert "nothing to undo" in refusal(
        play(baltic(sea={"hanko": ""}, bag=bag), fish("hel"), *ending), Undo(0)
    )


def test_a_turn_has_five_undos_and_the_next_has_its_own():
    history = baltic()
    for _ in range(5):
        history = play(history, fish("hel")).after(Undo(0), 0)
    history = play(history, fish("hel"))
    assert refusal(history, Undo(0)) == "A turn has at most 5 undos."
    assert view(play(history, END_TURN, fish("curonia")), 1)["can_undo"]


def test_a_bid_cannot_be_undone():
    assert "nothing to undo" in refusal(play(ring(), bid(1)), Undo(0))


def test_a_seat_handed_to_a_bot_is_the_bots_until_it_is_taken_back():
    assert "No bot" in refusal(baltic(), Move(0, END_TURN, "bot"))
    assert "No bot" in refusal(baltic(), HandOver(0, None))
    history = baltic().after(HandOver(0, "strong"), 0)
    assert "take it back" in refusal(history, Move(0, END_TURN))
    assert "already" in refusal(history, HandOver(0, "easy"))
    history = history.after(Move(0, fish("hel"), "bot"), 0).after(HandOver(0, None), 0)
    assert "nothing to undo" in refusal(history, Undo(0))
    assert seen(play(history, END_TURN))["active"] == 1


def test_a_hand_over_by_the_host_is_not_laid_on_the_seat():
    assert baltic().after(HandOver(1, "easy"), 0).last.seat == 1
    assert baltic().after(HandOver(1, "easy", by_host=True), 0).last.seat is None


def test_a_bot_finishes_for_a_player_who_resigns_and_they_cannot_win():
    history = ring(gang(gold=9), gang(gold=1)).after(Resign(0), 0)
    for command in (Move(0, PASS), HandOver(0, None), Resign(0)):
        assert refusal(history, command) == "This seat has resigned."
    history = play(history.after(Move(0, PASS, "bot"), 0), PASS)
    assert view(history, None)["result"] == {"scores": [9, 1], "winners": [1]}


def test_nobody_wins_when_all_have_resigned():
    history = ring()
    for command in (Resign(0), Resign(1), Move(0, PASS, "bot"), Move(1, PASS, "bot")):
        history = history.after(command, 0)
    assert view(history, None)["result"] == {"scores": [0, 0], "winners": []}


@pytest.mark.parametrize("history", [opened(), baltic(), ring()], ids=["open", "baltic", "ring"])
def test_an_abandoned_table_has_no_result_and_takes_nothing_more(history):
    history = history.after(Abandon("idle"), 0)
    shown = view(history, 0)
    assert (shown["status"], shown["result"], shown["legal"], shown["waiting_for"]) == (
        "abandoned",
        None,
        [],
        [],
    )
    assert (history.last.type, history.last.data["result"]) == ("TableAbandoned", None)
    for command in (Move(0, PASS), Abandon("agreed"), Resign(0), Restore(), start(3)):
        assert refusal(history, command) == "This game was abandoned."
