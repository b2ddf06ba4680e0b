"""One recovery covers a person's whole evening, and no more."""

import pytest

from events.people.state import HOST
from tests.support.api import ok, refused
from tests.support.disputes import pass_to_the_end
from tests.support.live_pages import banner_of
from tests.support.seating import MINUTE
from tests.support.tournaments import Night, browser_of, ready
from tests.support.workers import run_job

NEW = "n" * 32


def ask(table, seat):
    return ok(table.api.post(f"{table.path}/seats/{seat}/requests"), 201)


def agree(table, request, token):
    return ok(table.api.post(f"{table.path}/seat-requests/{request['id']}/agreement", token=token))


def post(app, token, path, status=204, **form):
    answer = browser_of(app, token).post(path, data=form, headers={"HX-Request": "true"})
    assert answer.status_code == status, answer.text


def join_as_organiser(app, night):
    post(app, night.host_token, f"{night.path}/players", name="Olga")
    olga = night.view()["players"][-1]["id"]
    night.tokens[olga] = night.host_token
    return olga


def test_a_seat_that_is_got_back_brings_earlier_and_later_rounds_with_it(api, ctx, wait):
    night, elsewhere = Night.opened(api, 2), Night.opened(api, 2)
    (earlier,) = night.play_round()
    table = ready(night.seat()[0])
    player, request = table.players[0], ask(table, 0)
    assert agree(table, request, table.tokens[1])["requests"][0]["needs"] == []
    refused(api.get(table.path, request["token"]), 401)

    wait(5 * MINUTE)
    run_job(ctx, "waits", night)

    token = request["token"]
    assert ok(api.get(table.path, token))["seat"] == 0
    assert ok(api.get(earlier.path, token))["seat"] == earlier.players.index(player)
    assert [game["id"] for game in ok(api.get("/library", token, played=True))["games"]] == [earlier.id]
    refused(api.post(f"{night.path}/end", {}, token), 403)
    refused(elsewhere.attend(elsewhere.ids["Ann"], "left", token), 403)
    pass_to_the_end(table)
    (later,) = night.seat()
    assert ok(api.get(ready(later).path, token))["seat"] == later.players.index(player)
    refused(api.post(f"{later.path}/resign", token=token), 403)

    (newcomer,) = ok(api.get(f"{later.path}/seat-requests", night.tokens[player]))["newcomers"]
    headers = {"Authorization": f"Bearer {night.tokens[player]}"}
    ok(api.http.delete(f"{later.path}/newcomers/{newcomer['id']}", headers=headers))
    for one in (earlier, table, later):
        refused(api.get(one.path, token), 401)


def test_an_organiser_who_does_not_play_lets_someone_in_at_once_and_shuts_the_lost_device_out(api):
    night = Night.opened(api, 2)
    table = ready(night.seat()[0])
    request = ask(table, 0)

    agree(table, request, night.host_token)

    refused(api.get(table.path, table.tokens[0]), 401)
    assert ok(api.post(f"{table.path}/resign", token=request["token"]))["resigned"] == [0]
    assert ok(api.get(f"{table.path}/audit"))["ok"]


def test_an_organiser_who_plays_waits_like_anyone_else_at_every_table(api, app, ctx):
    night = Night.opened(api, 3)
    olga = join_as_organiser(app, night)
    table = ready(next(one for one in night.seat() if olga not in one.players))
    request = ask(table, 0)

    assert agree(table, request, night.host_token)["requests"][0]["passes_at"]

    refused(api.get(table.path, request["token"]), 401)
    ok(night.attend(table.players[0], "left", night.host_token))
    assert table.view()["bots"] == [None, None]


@pytest.mark.parametrize(("agreeing", "runs_it"), [(1, False), (2, True)])
def test_most_of_the_players_let_their_organiser_back_in_after_the_wait(
    api, app, ctx, wait, agreeing, runs_it
):
    night = Night.opened(api, 3)
    olga = join_as_organiser(app, night)
    night.play_round()
    latecomers = [night.tokens[night.join(name)] for name in ("Sock", "Puppet")]
    post(app, NEW, f"{night.path}/players/{olga}/request")
    (request,) = ctx.tournaments.load(night.id).roster.requests
    assert request.members == (olga, HOST)
    assert "Someone wants to get in as you" in banner_of(browser_of(app, night.host_token))
    for token in latecomers:
        post(app, token, f"{night.path}/requests/{request.id}?answer=agree", 403)
    for token in [*night.tokens.values()][:agreeing]:
        post(app, token, f"{night.path}/requests/{request.id}?answer=agree")
    post(app, NEW, f"{night.path}/rounds", 403, number=2)

    wait(5 * MINUTE)
    run_job(ctx, "waits", night)

    post(app, NEW, f"{night.path}/players/{olga}/attendance", attendance="sitting_out")
    post(app, NEW, f"{night.path}/rounds", 204 if runs_it else 403, number=2)


def test_an_organiser_whom_others_let_in_waits_too(api, app, ctx, wait):
    night, new = Night.opened(api, 2), "o" * 32
    table = ready(night.seat()[0])
    post(app, new, f"{night.path}/players/{HOST}/request")
    for token in table.tokens:
        post(
            app,
            token,
            f"{night.path}/requests/{ctx.tournaments.load(night.id).roster.requests[0].id}?answer=agree",
        )
    wait(5 * MINUTE)
    run_job(ctx, "waits", night)

    assert agree(table, ask(table, 0), new)["requests"][0]["passes_at"]
    assert ok(api.get(table.path, table.tokens[0]))["seat"] == 0


@pytest.mark.parametrize("by_organiser", [False, True])
def test_someone_who_was_ready_and_has_gone_is_not_dealt_in(api, by_organiser):
    night = Night.opened(api, 3, table_size=3)
    table = ready(night.seat()[0], [2])
    gone = table.players[2]

    ok(night.attend(gone, "left", night.host_token if by_organiser else None))
    view = ready(table, [0, 1]).view()

    assert (view["status"], len(view["names"])) == ("playing", 2)
    assert night.attend(gone, "playing").status_code == (403 if by_organiser else 200)
    ok(night.attend(gone, "playing", night.host_token))


def test_a_swap_that_is_sent_twice_is_made_once(api, app):
    night = Night.opened(api)
    here, there = night.seat()
    one, other = here.players[0], there.players[0]

    for _ in range(2):
        ok(night.by_host("swaps", {"one": one, "other": other}))
    assert night.tables()[0].players[0] == other

    seen = browser_of(app, night.host_token).get(f"{night.path}/swap").text.partition('"seen" value="')[2]
    for _ in range(2):
        post(app, night.host_token, f"{night.path}/swap", one=one, other=other, seen=seen.partition('"')[0])
    assert night.tables()[0].players[0] == one


def test_an_organiser_is_offered_their_private_link(api, app):
    night = Night.opened(api, 1)
    pages = [
        browser_of(app, token).get(night.path).text for token in (night.host_token, *night.tokens.values())
    ]
    assert ["Show my private link" in page for page in pages] == [True, False]
