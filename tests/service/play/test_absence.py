"""A table outlives whoever leaves it, its host too."""

import pytest

from tests.support.api import bearing, ok, refused
from tests.support.seating import MINUTE, Browser, seated_by_pages
from tests.support.workers import due, moves_of, run_job


def mind(table, seat, voter, method="POST"):
    return table.api.http.request(
        method, f"{table.path}/seats/{seat}/mind", headers=bearing(table.token(voter))
    )


def away(table):
    return ok(table.api.get(f"{table.path}/away"))


def test_after_five_minutes_one_agreement_calls_a_bot_in_and_the_log_says_whose(api, app, ctx, wait, connect):
    table = api.table("blackrock-city", 4, bot_pause_ms=0)
    wait(4 * MINUTE + 30_000)
    assert "Wait 1 min" in refused(mind(table, 0, 1), 409)["message"]
    assert away(table)["away"] == []
    wait(30_000)
    connect(table, 1, 2)
    refused(mind(table, 0, None), 403)
    refused(mind(table, 0, 0), 403)
    refused(mind(table, 2, 1), 409)
    assert away(table)["away"] == [{"seat": 0, "votes": [], "needs": []}]
    assert ok(mind(table, 0, 1)) == {"away": [], "minded": [0]}
    assert "Bo agreed to let a bot play for Ann." in Browser(app).read(table.path)

    wait(2000)
    run_job(ctx, "bots", table)
    assert moves_of(table)[0]["data"]["by"] == "bot"
    assert (
        ok(api.http.delete(f"{table.path}/seats/0/bot", headers=bearing(table.tokens[0])))["bots"][0] is None
    )
    assert away(table)["minded"] == []


def test_the_five_minutes_run_from_when_they_left(api, wait, connect):
    table = api.table("blackrock-city", 2)
    wait(20 * MINUTE)
    leave = connect(table, 0)
    assert "connected" in refused(mind(table, 0, 1), 409)["message"]
    leave()
    wait(4 * MINUTE)
    refused(mind(table, 0, 1), 409)
    wait(MINUTE)
    assert ok(mind(table, 0, 1))["minded"] == [0]


def test_tabs_that_were_left_open_hold_a_table_for_half_an_hour(api, wait, connect):
    table = api.table("blackrock-city", 3)
    wait(30 * MINUTE)
    connect(table, 0, 1, 2)
    assert ok(mind(table, 0, 1))["minded"] == [0]


def test_an_agreement_in_advance_is_carried_out_by_a_worker(app, api, ctx, wait):
    table, (_, bo) = seated_by_pages(app, api, "blackrock-city", 2)
    bo.post(f"{table.player(0)}/mind")
    assert "Bo asked for a bot to play for Ann." in bo.read(table.path)
    run_job(ctx, "waits", table)
    assert (table.view()["bots"][0], due(ctx, "waits", table)) == (
        None,
        table.events()[-1]["at"] + 5 * MINUTE,
    )

    wait(5 * MINUTE)
    run_job(ctx, "waits", table)

    assert (table.view()["bots"][0], due(ctx, "waits", table)) == ("strong", None)


def test_a_host_who_resigns_passes_the_role_on_to_someone_who_is_there(app, api, connect):
    table, (ann, bo, cy) = seated_by_pages(app, api, "blackrock-city", 3)
    connect(table, 2)
    ann.post(f"{table.player(0)}/resign")
    ann.post(f"{table.path}/listing", 403, listed="1")
    bo.post(f"{table.path}/listing", 403, listed="1")
    cy.post(f"{table.path}/listing", listed="1")
    assert "Cy is now the host." in bo.read(table.path)


def test_a_guest_who_resigns_passes_nothing_on(app, api):
    table, (ann, bo, cy) = seated_by_pages(app, api, "blackrock-city", 3)
    bo.post(f"{table.player(1)}/resign")
    cy.post(f"{table.path}/listing", 403, listed="1")
    ann.post(f"{table.path}/listing", listed="1")


def test_whoever_opens_a_rematch_runs_its_lobby_and_hosts_if_it_starts_without_the_host(app, api):
    table, people = seated_by_pages(app, api, "blackrock-city", 3)
    for seat, person in enumerate(people):
        person.post(f"{table.player(seat)}/abandon")
    _, bo, cy = people
    again = table.at(bo.post(f"{table.path}/rematch"))
    for seat, person in enumerate((bo, cy)):
        person.post(f"{again.path}/ready", nonce="n", **{"for": again.roster.players[seat].id})
    cy.post(f"{again.path}/start", 403)
    bo.post(f"{again.path}/listing", 403, listed="1")
    bo.post(f"{again.path}/start")
    assert (again.view()["status"], again.view()["names"]) == ("playing", ["Bo", "Cy"])
    bo.post(f"{again.path}/listing", listed="1")


@pytest.mark.parametrize(("turn_seconds", "patience"), [("", 5 * MINUTE), ("86400", 24 * 60 * MINUTE)])
def test_the_players_run_a_lobby_that_its_host_has_left(app, api, wait, connect, turn_seconds, patience):
    table, (_, bo) = seated_by_pages(app, api, "mare-balticum", 3, people=2, turn_seconds=turn_seconds)
    wait(patience - MINUTE)
    bo.post(f"{table.path}/bots", 403)
    wait(MINUTE)
    leave = connect(table, 0)
    bo.post(f"{table.path}/bots", 403)
    leave()
    wait(5 * MINUTE)
    Browser(app).post(f"{table.path}/bots", 403)
    bo.post(f"{table.path}/bots")
    assert table.view()["status"] == "playing"


def test_taking_a_seat_keeps_an_old_lobby_from_being_abandoned(api, ctx, wait):
    table, day = api.open_table("blackrock-city", 3), 24 * 60 * MINUTE
    wait(29 * day)
    table.sit("Ann")
    for days, status in ((29, "open"), (1, "abandoned")):
        wait(days * day)
        run_job(ctx, "idle", table)
        assert table.view()["status"] == status
