"""Pausing over the API and from the pages. The rules are tested in tests/events/people."""

import pytest

from service.play.commands import apply_deadlines
from tests.support.api import bearing, ok, refused
from tests.support.disputes import HOURGLASS, PASS, bid, pass_to_the_end, record, visitor, words
from tests.support.seating import MINUTE
from tests.support.tournaments import Night, browser_of, ready
from tests.support.workers import due, moves_of, run_job, with_bots


def pause(place, token):
    return place.api.post(f"{place.path}/pause", token=token)


def go_on(place, token):
    return place.api.http.delete(f"{place.path}/pause", headers=bearing(token))


def test_a_pause_stops_the_timers_and_the_moves_until_its_asker_goes_on(api, ctx, wait):
    table = api.table("blackrock-city", 2, turn_seconds=180)
    ann, bo = table.tokens
    wait(MINUTE)
    left = table.view()["deadlines"]["turn"] - ctx.clock.now()
    for token in (None, table.host_token):
        refused(pause(table, token), 403)
    assert ok(pause(table, bo))["paused"] is True
    assert (table.view(0)["legal"], due(ctx, "timers", table)) == ([], None)
    assert "paused" in refused(table.send(0, PASS), 422)["message"]
    refused(go_on(table, ann), 409)
    wait(60 * MINUTE)
    view = ok(go_on(table, bo))
    assert (view["paused"], view["deadlines"]["turn"]) == (False, ctx.clock.now() + left)
    assert due(ctx, "timers", table) == view["deadlines"]["turn"]
    pass_to_the_end(table)
    assert (record(table)["version"], ok(api.get(f"{table.path}/audit"))["cautions"]) == (2, [])


def test_bots_rest_in_a_pause(api, ctx, wait):
    table = with_bots(api, "blackrock-city", ["easy", None])
    ok(pause(table, table.tokens[1]))
    wait(MINUTE)
    run_job(ctx, "bots", table)
    assert (moves_of(table), due(ctx, "bots", table)) == ([], None)
    ok(go_on(table, table.tokens[1]))
    wait(1000)
    run_job(ctx, "bots", table)
    assert len(moves_of(table)) == 1


def test_each_reader_is_told_what_they_can_do(api, app, wait):
    table = api.table("blackrock-city", 2)
    ann, bo = (visitor(app, table, token) for token in table.tokens)

    def page(client, seat):
        return words(client.get(f"{table.path}?seat={seat}"))

    assert "Pause the game" in page(ann, 0)
    table.move(1, HOURGLASS)
    assert ok(pause(table, table.tokens[0]))["paused"] is False
    assert "Ann asked for a pause. It begins once the sand has stopped." in page(bo, 1)
    assert table.move(0, bid(1))["paused"]
    assert "No timer runs. Go on" in page(ann, 0)
    assert "you can end it without them. I need a pause too" in page(bo, 1)
    assert "Your turn" not in page(bo, 1)
    assert "Ann asked for a pause. No timer runs." in words(visitor(app).get(table.path))
    wait(5 * MINUTE)
    assert "End the pause" in page(bo, 1)


def test_an_organiser_pauses_one_table_or_all(api, app):
    night = Night.opened(api, 4, turn_seconds=180)
    one, other = map(ready, night.seat())
    for place in (one, night):
        refused(pause(place, one.tokens[0]), 403)
    ok(pause(one, night.host_token))
    assert [table.view()["paused"] for table in (one, other)] == [True, False]
    page = words(browser_of(app, night.host_token).get(night.path))
    assert "Pause all tables Go on at all tables" in page
    ok(pause(night, night.host_token))
    assert other.view()["paused"]
    refused(go_on(one, one.tokens[0]), 403)
    ok(go_on(night, night.host_token))
    assert [table.view()["paused"] for table in (one, other)] == [False, False]


@pytest.mark.parametrize("is_called_off", [False, True])
def test_pausing_all_tables_reaches_one_that_starts_afterwards(api, app, is_called_off):
    night = Night.opened(api, 4, turn_seconds=180)
    early, late = night.seat()
    ready(early)
    ok(pause(night, night.host_token))
    lobby = words(browser_of(app, late.tokens[0]).get(late.path))
    assert "The organiser has called a pause." in lobby
    assert "once the sand has stopped" not in lobby
    if is_called_off:
        ok(go_on(night, night.host_token))

    view = ready(late).view()

    assert (view["status"], view["paused"]) == ("playing", not is_called_off)
    ok(go_on(night, night.host_token))
    assert late.view()["deadlines"]["turn"]


def test_in_a_tournament_the_clock_plays_on_but_a_game_with_no_persons_move_counts_for_nobody(
    api, ctx, skip_time
):
    night = Night.opened(api, 4, turn_seconds=60, hourglass_seconds=None)
    deserted, played = map(ready, night.seat())
    played.move(0, bid(1))
    for table in (deserted, played):
        while deadline := table.view()["deadlines"]["turn"]:
            skip_time(deadline)
            apply_deadlines(ctx, table.id)
        assert table.view()["status"] == "finished"
    points = night.points()
    assert [sum(map(points.get, table.players)) for table in (deserted, played)] == [0, 12]
