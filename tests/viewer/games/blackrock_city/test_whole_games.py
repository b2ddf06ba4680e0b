"""The board at every position of random games."""

from functools import cache
from itertools import cycle, pairwise

import pytest
from msgspec.structs import replace

from events.facts import ALL
from events.games import GAMES
from tests.support.games import moved, random_game
from tests.support.positions import PASS, with_state
from tests.viewer.games.blackrock_city.drawing import (
    GAME,
    Drawing,
    drawn,
    parts,
    picks_for,
    scene_of,
    speaking,
)
from viewer.games.blackrock_city import PRESENTER
from viewer.games.blackrock_city.controls.bid import hand_of

pytestmark = pytest.mark.slow

every_count = pytest.mark.parametrize("seats", [2, 3, 4])


@cache
def game(seats, seed=1):
    return list(random_game(GAME, seats, seed=seed))


@every_count
def test_every_position_draws_for_all_eyes_and_offers_only_legal_moves(seats):
    sprites = {f"#{id}" for id in Drawing(parts.sprites(GAMES[GAME])).values("id")}
    for history, other in zip(game(seats), cycle((*range(seats), None, ALL))):
        for eyes in {history.table.state.active, other}:
            board = drawn(history, eyes)
            ids = board.values("id")
            assert len(set(ids)) == len(ids)
            assert all(id.startswith("b-") for id in ids)
            assert set(board.values("href")) <= sprites
            assert board.values("data-spot") == list(history.table.state.towns)
            assert not board.having("style")
            legal = history.table.legal(eyes) if isinstance(eyes, int) else []
            assert board.moves == [move for move in legal if move["type"] != "bid"]


def test_a_board_that_is_not_playable_has_no_controls():
    for history in game(3)[::3]:
        board = drawn(history, 0, "healthy-0", playable=False)
        assert "button" not in board.tags
        assert not board.having("data-move") + board.having("data-toggle") + board.having("data-ride")


@every_count
def test_every_legal_bid_can_be_picked(seats):
    for history in game(seats)[:-1:2]:
        (seat,) = history.table.waiting_for
        bids = [move for move in history.table.legal(seat) if move["type"] == "bid"]
        toggles = set(drawn(history, seat).values("data-toggle"))
        for bid in bids:
            assert set(picks_for(bid).split()) <= toggles
            assert hand_of(scene_of(history, seat, picks_for(bid)), history.table.state).offers["bid"] == bid
        assert bids[-1] in drawn(history, seat, picks_for(bids[-1])).moves


@every_count
def test_the_forecast_is_what_happens_if_nobody_else_bids(seats):
    checked = 0
    for before, after in (pair for seed in range(6) for pair in pairwise(game(seats, seed))):
        first = after.steps()[-1][0]
        if first.type != "BidMade":
            continue
        scene = scene_of(before, first.seat, picks_for(first.data["move"]))
        forecast = PRESENTER.board(scene).forecast
        resolved = after.table.has_ended or after.table.state.round > before.table.state.round
        assert (forecast.heading == "Then the round ends") == resolved

        landed = {ride.rider: ride.to for ride in forecast.rides}
        assert landed.get("sheriff", before.table.state.sheriff) == after.table.state.sheriff
        if first.data["bandits"]["healthy"] + first.data["bandits"]["wounded"]:
            assert forecast.at_once[0].text in " ".join(PRESENTER.narrate(after.steps()[-1], scene))

        while not after.table.has_ended and after.table.state.round == before.table.state.round:
            if PASS not in after.table.legal(after.table.state.active):
                break
            after = moved(after, after.table.state.active, PASS)
        else:
            assert landed["leader"] == after.table.state.leader_town
            assert forecast.resolution == PRESENTER.board(scene_of(after)).outcome.lines
            checked += 1
    assert checked > 30


@every_count
def test_a_rivals_loot_leaves_no_trace_in_the_markup(seats):
    for history in game(seats)[:-1:5]:
        own, *rivals = history.table.state.gangs
        richer = [replace(gang, gold=gang.gold + 7, silver=gang.silver + 2) for gang in rivals]
        other = with_state(history, gangs=(own, *richer))
        for eyes in (0, None):
            for part in ("board", "scoring"):
                pair = (scene_of(position, eyes, "healthy-0 wounded-0") for position in (history, other))
                assert len({parts.draw(scene, part) for scene in pair}) == 1
        assert parts.draw(scene_of(history, ALL)) != parts.draw(scene_of(other, ALL))


def test_names_stay_text():
    names = ["<script>x</script>", '"><img src=x>', "Søren 🐟 %(name)s", "{{ 7 }} & co"]
    for history in game(4)[::3]:
        board = drawn(history, 1, "healthy-0 wounded-0", names=names)
        assert not {"script", "img"} & board.tags
        assert all(name in board.text for name in names)
    count = drawn(game(4)[-1], names=names, part="scoring")
    assert not {"script", "img"} & count.tags
    assert all(name in count.text for name in names)


@every_count
def test_every_step_is_told_in_both_languages_and_cites_its_rules(seats):
    def words(history):
        scene, step = scene_of(history), history.steps()[-1]
        return [
            *PRESENTER.narrate(step, scene_of(game(seats)[-1])),
            PRESENTER.ask(scene),
            *(PRESENTER.describe_move(move, scene) for move in scene.moves[-3:]),
            *filter(None, [PRESENTER.hint(scene)]),
            *(found[1] for event in step if (found := PRESENTER.landmark(event))),
        ]

    for history in game(seats):
        step = history.steps()[-1]
        assert PRESENTER.narrate(step, scene_of(history))
        assert set() < set(PRESENTER.rules_applied(step)) <= set(PRESENTER.rules)
        english = words(history)
        with speaking("da"):
            danish = words(history)
        assert not set(english) & set(danish)

    last = game(seats)[-1]
    with speaking("da"):
        assert "Sådan endte runde" in drawn(last).text
        assert "og så var spillet slut" in drawn(last, part="scoring").text
    rounds = [number for event in last.events if (number := PRESENTER.round_begun(event))]
    assert rounds == list(range(1, last.table.state.round + 1))
