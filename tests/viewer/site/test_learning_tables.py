"""A lesson's table: what is said of it elsewhere, and what becomes of it off the script."""

import re

import pytest

from events.lessons import LESSONS
from events.record.verifying import verify_record
from service.model.ids import new_secret
from tests.support.api import Table, ok
from tests.support.disputes import words
from tests.support.studio import HTMX, visitor
from tests.support.workers import due, run_job

PREPARED = "A lesson. It was set up in advance, not shuffled."


@pytest.fixture
def learner(app, api):
    """A browser, and what begins a lesson in it."""
    token = new_secret()
    client = visitor(app, token)

    def begin(game):
        address = client.post(f"/learn/{game}").location
        return Table(api, re.search(r"/tables/(\w+)", address)[1], token, [token])

    return client, begin


def is_coached(client, table):
    return 'id="coach-step"' in client.get(f"{table.path}?seat=0").text


@pytest.mark.parametrize("game", LESSONS)
def test_a_finished_lesson_verifies_says_that_it_was_prepared_and_counts_for_nothing(
    learner, ctx, skip_time, game
):
    client, begin = learner
    table = begin(game)
    while (view := table.view())["status"] == "playing":
        if 0 in view["waiting_for"]:
            table.move(0, LESSONS[game].next_move(ctx.store.load(table.id).history, 0))
        else:
            skip_time(due(ctx, "bots", table))
            run_job(ctx, "bots", table)
    assert (view["result"]["winners"], view["branch"]) == ([0], True)
    assert verify_record(ok(table.api.get(f"{table.path}/record"))).ok

    for page in ("audit", "replay"):
        assert PREPARED in words(client.get(f"{table.path}/{page}"))
    assert ctx.library.entries([table.id])[0][0].marks == ("lesson",)
    assert re.search(rf'(?s)id="game-{table.id}".*?>lesson<', client.get("/library").text)
    assert "not finished a game" in words(client.get("/record"))
    assert begin(game).id != table.id


def test_beginning_again_returns_to_the_lesson_unless_its_table_has_gone_another_way(learner):
    client, begin = learner
    table = begin("mare-balticum")
    assert begin("mare-balticum").id == table.id != begin("blackrock-city").id
    assert is_coached(client, table)

    table.move(0, {"type": "end_turn"})
    assert not is_coached(client, table)
    assert f"{PREPARED} Start the lesson" in words(client.get(f"{table.path}?seat=0"))
    fresh = begin("mare-balticum")
    assert fresh.id != table.id
    assert is_coached(client, fresh)


def test_the_coach_leaves_while_a_bot_has_the_seat_and_is_not_shown_to_a_spectator(learner, app, ctx):
    client, begin = learner
    table = begin("blackrock-city")
    watched = visitor(app).get(table.path)
    assert PREPARED in words(watched)
    assert "coach-step" not in watched.text

    player = f"{table.path}/players/{ctx.store.load(table.id).roster.players[0].id}"
    client.post(f"{player}/bot", headers=HTMX)
    assert not is_coached(client, table)
    client.post(f"{player}/back", headers=HTMX)
    assert is_coached(client, table)


def test_there_is_no_lesson_in_an_unknown_game(learner):
    assert learner[0].post("/learn/chess").status_code == 404
