from collections import Counter, defaultdict
from random import Random

import pytest
from msgspec.structs import replace

from events.bots import BRAINS
from events.bots.analysis import decisions, judge
from events.table.commands import Undo
from events.table.view import Log, view
from tests.benchmarks.arena import EXTRA_RULES, asked, easy, gentle, medium, strong
from tests.events.bots.positions import (
    BLACKROCK,
    MARE,
    branched,
    easy_game,
    with_other_secrets,
)
from tests.support.games import moved, random_game


def seen_by(game, state, seat):
    return game.reveal(state, game.public_view(state), seat)


def imagined(history, seat, seed=0):
    return BRAINS[history.table.game.id].imagine(view(history, seat), Log(history, seat))(Random(seed))


@pytest.mark.parametrize("player", [gentle, easy, medium, strong(6)])
def test_a_captains_choice_is_the_same_when_only_hidden_things_differ(player):
    histories = easy_game(MARE, options=EXTRA_RULES)[:120]
    tokens = [history for history in histories if history.table.state.phase == "company"]
    for history in histories[::15] + tokens[::3]:
        other = with_other_secrets(history, history.table.waiting_for[0])
        assert other.table.state.bag != history.table.state.bag
        assert asked(player, history, Random(7)) == asked(player, other, Random(7))


@pytest.mark.parametrize("player", [gentle, easy, medium, strong(6)])
def test_a_gangs_choice_is_the_same_when_only_hidden_loot_differs(player):
    for history in easy_game(BLACKROCK)[16::6]:
        ring = history.table.state
        gangs = list(ring.gangs)
        richer, poorer = sorted({0, 1, 2} - {ring.active}, key=lambda seat: -ring.gangs[seat].gold)
        gangs[richer] = replace(gangs[richer], gold=0)
        gangs[poorer] = replace(gangs[poorer], gold=ring.gangs[richer].gold + ring.gangs[poorer].gold)
        other = branched(history, replace(ring, gangs=tuple(gangs)), seed="c" * 64)
        assert other.table.state != branched(history).table.state
        assert asked(player, branched(history), Random(7)) == asked(player, other, Random(7))


def test_a_judgement_is_the_same_when_only_hidden_things_differ():
    whole = easy_game(MARE, options=EXTRA_RULES)[-1]
    for decision in decisions(whole)[15::9]:
        history = whole.until(decision[-1].seq)
        other = with_other_secrets(history, decision[0].seat)
        assert other.table.state.captains != history.table.state.captains
        assert judge(history, decisions(history)[-1], 0.2) == judge(other, decisions(other)[-1], 0.2)


@pytest.mark.parametrize("player", [gentle, easy, medium, strong(0)])
def test_a_tokens_number_cannot_be_worked_out_from_its_market(player):
    """The guesser knows the bot and all that it knows, but not its dice."""
    guessed = placed = 0
    for seed in range(4):
        histories = easy_game(MARE, seed=seed)
        for history in [h for h in histories if h.table.state.phase == "company"][:6:2]:
            numbers = defaultdict(Counter)
            for dice in range(20):
                move = asked(player, history, Random(dice))
                if move["type"] == "place_token":
                    numbers[move["market"]][move["value"]] += 1
            guessed += sum(max(counts.values()) for counts in numbers.values())
            placed += sum(counts.total() for counts in numbers.values())
    assert placed > 100
    assert guessed / placed < 0.8


def test_a_captain_remembers_every_warehouse_and_so_knows_what_the_bag_holds():
    for history in list(random_game(MARE, 3, EXTRA_RULES, seed=2))[:-1:7]:
        truth, seat = history.table.state, history.table.waiting_for[0]
        guess = imagined(history, seat)
        assert sorted(guess.bag) == sorted(truth.bag)
        assert [c.warehouse for c in guess.captains] == [c.warehouse for c in truth.captains]
        assert seen_by(history.table.game, guess, seat) == seen_by(history.table.game, truth, seat)
        assert guess.refilling == truth.refilling


def test_an_undone_action_is_forgotten():
    undone = 0
    for history in easy_game(MARE):
        truth = history.table.state
        unloads = [move for move in history.table.legal(truth.active) if move["type"] == "unload"]
        if unloads and truth.actions_left > 1:
            history = moved(history, truth.active, unloads[0]).after(Undo(truth.active), 0)
            guess = imagined(history, (truth.active + 1) % 3)
            assert [c.warehouse for c in guess.captains] == [c.warehouse for c in truth.captains]
            undone += 1
    assert undone


def test_in_a_branch_what_the_log_does_not_show_is_guessed_anew_each_time():
    branch = branched(easy_game(MARE)[90])
    game, truth = branch.table.game, branch.table.state
    guesses = [imagined(branch, 0, seed) for seed in range(5)]
    assert all(seen_by(game, guess, 0) == seen_by(game, truth, 0) for guess in guesses)
    assert len({guess.captains[1].warehouse for guess in guesses}) > 1


def test_a_gang_remembers_all_the_loot():
    for history in easy_game(BLACKROCK, seats=4):
        truth, guess = history.table.state, imagined(history, 1)
        assert guess.gangs == truth.gangs
