from functools import cache, reduce
from itertools import islice, product
from random import Random
from statistics import mean, stdev

import msgspec
import pytest
from msgspec.structs import replace

from events.bots.analysis import (
    MOST_TURNING_POINTS,
    Judgement,
    at_a_glance,
    candidates,
    chances,
    decisions,
    judge,
    summed_up,
    turning_points,
)
from events.bots.luck import standings
from events.bots.registry import evaluator_at
from events.games import GAMES
from events.mare_balticum.chart import WINTER
from events.mare_balticum.scoring import tally
from events.table.commands import Abandon, Resign, Undo
from events.table.history import History
from tests.benchmarks.arena import EXTRA_RULES, easy, played
from tests.benchmarks.blunders import analysed, planted_games
from tests.benchmarks.endgames import won_endgames
from tests.events.bots.positions import BLACKROCK, MARE, branched, easy_game
from tests.support.games import DAWN, finished_game, moved, started

QUICK = 0.05


def judgement(seq, lost_chance):
    move, other = {"type": "pass"}, {"type": "postpone"}
    return Judgement(seq, 0, move, other, 1.0, 0.5, lost_chance, 1.0, seq, (move,), (other,))


def after(history, seat, moves):
    return reduce(lambda history, move: moved(history, seat, move), moves, history)


def start_of_a_turn(number):
    return [history for history in easy_game(MARE) if history.table.state.actions_left == 3][number]


@cache
def summary(game):
    history = played(game, [easy] * 3, 0, EXTRA_RULES if game == MARE else None)
    judgements = [judge(history, decision, QUICK) for decision in decisions(history)]
    return history, judgements, *summed_up(history, judgements)


def test_turning_points_are_the_costliest_few_in_the_order_of_play():
    points = turning_points(judgement(seq, seq / 20) for seq in range(20, 0, -1))
    assert [point.seq for point in points] == list(range(21 - MOST_TURNING_POINTS, 21))


def test_a_loss_within_the_networks_error_is_no_turning_point():
    assert turning_points([judgement(1, 0.01), judgement(2, 0)]) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_planted_blunder_is_the_costly_move_of_its_turn_and_has_a_legal_alternative(game):
    for history, seq in islice(planted_games(game), 2):
        decision = next(one for one in decisions(history) if history.events[seq - 1] in one)
        verdict = judge(history, decision, 0.3)
        assert verdict.lost > verdict.noise
        assert (verdict.seq, verdict.played) == (seq, history.events[seq - 1].data["move"])
        assert verdict.preferred in history.until(seq - 1).table.legal(verdict.seat)
        assert msgspec.json.decode(msgspec.json.encode(verdict), type=Judgement) == verdict


@pytest.mark.parametrize("game", GAMES)
def test_a_planted_blunder_is_among_the_turning_points(game):
    history, seq = next(planted_games(game))
    assert seq in [point.seq for point in analysed(history, QUICK)]


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_is_a_candidate_and_the_best_of_them_loses_nothing(game):
    for history in (start_of_a_turn(9), easy_game(MARE)[3]) if game == MARE else easy_game(game)[:20:7]:
        (seat,) = history.table.waiting_for
        found = candidates(history, seat, effort=0.2)
        assert len(found) == len(history.table.legal(seat))
        assert all(any(one.move == move for one in found) for move in history.table.legal(seat))
        assert [one.win for one in found] == sorted((one.win for one in found), reverse=True)
        for one in (found[0], found[-1]):
            later = after(history, seat, one.line)
            verdict = judge(later, decisions(later)[-1], 0.2)
            assert (verdict.moves, verdict.win) == (one.line, found[0].win)
            assert verdict.lost_chance == pytest.approx(found[0].win - one.win)


def test_the_order_of_a_turns_actions_is_no_mistake():
    reordered = 0
    for history in map(start_of_a_turn, range(3, 15)):
        seat = history.table.state.active
        first, second, *rest = candidates(history, seat, effort=0.2)[0].line
        if second in history.table.legal(seat) and first in moved(history, seat, second).table.legal(seat):
            one, other = after(history, seat, [first, second]), after(history, seat, [second, first])
            if one.table.state == other.table.state:
                later = after(other, seat, rest)
                verdict = judge(later, decisions(later)[-1], 0.2)
                assert (verdict.lost_chance, verdict.lost, verdict.line) == (0, 0, verdict.moves)
                reordered += 1
    assert reordered


def test_a_won_endgame_of_two_gangs_is_kept_and_its_chances_are_exact():
    for history, winning in islice(won_endgames(most_positions=1500), 12):
        found = candidates(history, history.table.state.active)
        assert all(one.win == (one.move in winning) for one in found)


def test_a_captains_last_turn_scores_the_most_that_it_can():
    def most(season, seat):
        if not season.actions_left:
            return tally(season.captains[seat]).total
        return max(most(after, seat) for _, after in evaluator.options(season, seat))

    games = (easy_game(MARE, 5, seed=seed) for seed in range(3))
    last = [h for game in games for h in game if h.table.state.time_tiles == WINTER]
    turns = [history for history in last if history.table.state.actions_left == 3][:3]
    assert turns
    for history in turns:
        evaluator, season = evaluator_at(history.table), history.table.state
        found = candidates(history, season.active, effort=0)
        assert max(one.score for one in found) == most(season, season.active)


def test_a_turn_is_one_decision_without_what_was_undone():
    history = start_of_a_turn(0)
    sail, end = history.table.legal(0)[0], {"type": "end_turn"}
    begun = moved(moved(history, 0, sail).after(Undo(0), 0), 0, sail)
    assert decisions(begun) == decisions(begun.after(Abandon("idle"), 0)) == decisions(history)
    *earlier, turn = decisions(moved(begun, 0, end))
    assert (earlier, [event.data["move"] for event in turn]) == (decisions(history), [sail, end])
    assert turn[0].seq == begun.last.seq


def test_only_a_choice_made_in_turn_is_a_decision():
    assert decisions(moved(started(BLACKROCK, 2), 1, {"type": "hourglass"})) == []
    skipped = 0
    for whole in (played(MARE, [easy] * 3, seed) for seed in range(4)):
        judged = {event.seq for decision in decisions(whole) for event in decision}
        for event in (event for event in whole.events if "move" in event.data and event.seq not in judged):
            assert len(whole.until(event.seq - 1).table.legal(event.seat)) == 1
            skipped += 1
    assert skipped


@pytest.mark.parametrize(("game", "seats"), [(MARE, 3), (MARE, 5), (BLACKROCK, 2), (BLACKROCK, 4)])
def test_random_play_and_branches_can_be_judged(game, seats):
    history = finished_game(game, seats, seed=4)
    made = decisions(history)
    middle = made[len(made) // 2]
    branch = branched(history.until(middle[0].seq - 1))
    branch = after(branch, middle[0].seat, [event.data["move"] for event in middle])
    for judged, decision in [*product([history], made[:: len(made) // 8]), (branch, *decisions(branch))]:
        verdict, before = judge(judged, decision, QUICK), judged.until(decision[0].seq - 1)
        assert 0 <= verdict.lost_chance <= verdict.win <= 1
        assert (verdict.line == verdict.moves) == (verdict.preferred == verdict.played)
        assert after(before, verdict.seat, verdict.line)
        assert at_a_glance(before.table, verdict.seat) in before.table.legal(verdict.seat)


@pytest.mark.parametrize("game", GAMES)
def test_the_chances_run_from_the_deal_to_the_result_and_the_four_parts_add_up_to_it(game):
    history, judgements, course, players = summary(game)
    assert [one.seq for one in course] == [step[-1].seq for step in history.steps()[1:]]
    assert all(sum(one.win) == pytest.approx(1, abs=0.001) for one in course)
    assert course[9].win == pytest.approx(chances(history.until(course[9].seq).table), abs=0.001)
    winners = history.table.result.winners
    for player in players:
        share = (player.seat in winners) / len(winners)
        assert player.start + player.luck + player.own + player.rivals == pytest.approx(share, abs=0.001)
        assert -player.own == pytest.approx(sum(j.lost_chance for j in judgements if j.seat == player.seat))
        assert 0 < player.accuracy < 100
        assert (player.luck != 0) == (player.luck_spread > 0) == (game == MARE)


def test_the_luck_of_a_draw_averages_zero_over_the_bag():
    history = summary(MARE)[0]
    step = next(
        step
        for step in history.steps()[30:]
        if [e.type for e in step].count("TileDrawn") == 1 == len(step) - 2
    )
    before, event = history.until(step[0].seq - 1), step[0]
    season, lucks = before.table.state, {}
    for tile in set(season.bag):
        at = season.bag.index(tile)
        table = replace(before.table, state=replace(season, bag=season.bag[at:] + season.bag[:at]))
        other = replace(before, positions=(*before.positions[:-1], table))
        lucks[tile] = standings(moved(other, event.seat, event.data["move"]))[0][-1].luck[0]
    assert stdev(lucks.values()) > 0.001
    assert mean(lucks[tile] for tile in season.bag) == pytest.approx(0, abs=1e-4)


def test_a_new_deal_of_demand_is_luck_too():
    history, _, course, _ = summary(MARE)
    deal = next(step for step in history.steps()[2:] if any(event.type == "DemandDealt" for event in step))
    assert any(next(one.luck for one in course if one.seq == deal[-1].seq))


def test_the_chances_do_not_depend_on_the_order_of_the_bag():
    table = start_of_a_turn(12).table
    bag = tuple(Random(0).sample(table.state.bag, len(table.state.bag)))
    assert chances(replace(table, state=replace(table.state, bag=bag))) == chances(table)


@pytest.mark.parametrize("game", GAMES)
def test_a_seat_that_has_resigned_has_no_chance_and_an_open_table_has_no_chances(game):
    history = easy_game(game)[20]
    (seat,) = history.table.waiting_for
    history = history.after(Resign(seat), 0)
    assert (chances(history.table)[seat], sum(chances(history.table))) == (0, pytest.approx(1))
    assert {one.win for one in candidates(history, seat, effort=QUICK)} == {0}
    rules = GAMES[game]
    assert chances(History.begin("t", "0" * 64, rules, 3, rules.options.load({}), DAWN).table) == ()


@pytest.mark.parametrize("game", GAMES)
def test_a_processor_that_rounds_otherwise_makes_the_same_judgements(game, monkeypatch):
    """Hidden units in another order give the same network, with every sum made in another order."""
    history, judgements, *_ = summary(game)
    network = evaluator_at(history.table).network
    first, second, *rest = network.layers
    monkeypatch.setattr(
        network, "layers", [first[:, ::-1], second[[*range(len(second) - 2, -1, -1), -1]], *rest]
    )
    assert [judge(history, decision, QUICK) for decision in decisions(history)[::3]] == judgements[::3]
