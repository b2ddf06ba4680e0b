"""“That's my seat”, and what keeps it from being a way to steal one."""

import re

from events.people.caller import hash_token
from service.audit.operator import issue_link
from service.store import keys
from tests.support.api import bearing, ok, refused
from tests.support.disputes import dispute
from tests.support.live_pages import banner_of
from tests.support.seating import MINUTE, Browser, PagesTable, seated_by_pages, secret_in
from tests.support.workers import due, run_job


def ask(table, seat):
    return ok(table.api.post(f"{table.path}/seats/{seat}/requests"), 201)


def agree(table, request, token):
    return table.api.post(f"{table.path}/seat-requests/{request['id']}/agreement", token=token)


def listed(table, token):
    return ok(table.api.get(f"{table.path}/seat-requests", token))


def send(table, method, path, token):
    return table.api.http.request(method, table.path + path, headers=bearing(token))


def seat_of(table, token):
    answer = table.api.get(table.path, token)
    return answer.json()["seat"] if answer.status_code == 200 else None


def asked_for(app, table, seat, *agreeing):
    newcomer = Browser(app)
    newcomer.post(f"{table.player(seat)}/request")
    for person in agreeing:
        person.post(f"{table.path}/requests/{table.roster.requests[0].id}?answer=agree")
    return newcomer


def test_all_the_other_people_let_someone_in_and_an_old_token_can_throw_them_out(api):
    table = api.table("mare-balticum", 3)
    request, seq = ask(table, 0), table.view()["seq"]
    refused(agree(table, request, None), 403)
    refused(agree(table, request, table.tokens[0]), 403)
    for _ in range(2):
        assert ok(agree(table, request, table.tokens[1]))["requests"][0]["needs"] == [2]
    assert seat_of(table, request["token"]) is None
    ok(agree(table, request, table.tokens[2]))
    assert seat_of(table, request["token"]) == seat_of(table, table.tokens[0]) == 0

    (newcomer,) = listed(table, table.tokens[0])["newcomers"]
    assert listed(table, request["token"]) == {"requests": [], "newcomers": []}
    for token in (request["token"], table.tokens[1], table.host_token):
        for method in ("PUT", "DELETE"):
            refused(send(table, method, f"/newcomers/{newcomer['id']}", token), 403)
    ok(send(table, "DELETE", f"/newcomers/{newcomer['id']}", table.tokens[0]))
    assert (seat_of(table, request["token"]), seat_of(table, table.tokens[0])) == (None, 0)
    assert table.view()["seq"] == seq


def test_the_hosts_agreement_only_starts_the_wait_and_shuts_nobody_out(api, ctx, wait):
    table = api.table("blackrock-city", 2)
    request = ask(table, 0)
    assert due(ctx, "waits", table) is None
    wait(MINUTE)
    (waiting,) = ok(agree(table, request, table.host_token))["requests"]
    assert waiting["passes_at"] == ctx.clock.now() + 5 * MINUTE

    for ms, seat in ((5 * MINUTE - 1, None), (1, 0)):
        wait(ms)
        run_job(ctx, "waits", table)
        assert seat_of(table, request["token"]) == seat

    assert seat_of(table, table.tokens[0]) == 0
    refused(api.post(f"{table.path}/resign", token=request["token"]), 403)
    assert due(ctx, "waits", table) is None


def test_the_wait_leaves_out_the_time_that_the_server_was_down(club):
    table, start = club.table("blackrock-city", 2), club.ctx.clock.now()
    request = ask(table, 0)
    ok(agree(table, request, table.tokens[1]))
    club.ctx.outages.note(start + MINUTE, start + 11 * MINUTE)

    for minutes, seat in ((14, None), (16, 0)):
        club.ctx.clock.now = lambda minutes=minutes: start + minutes * MINUTE
        run_job(club.ctx, "waits", table)
        assert seat_of(table, request["token"]) == seat


def test_the_operator_gives_the_seat_outright_unless_it_is_in_use(api, ctx, connect):
    table = api.table("blackrock-city", 2)
    connect(table, 1)
    requests = [ask(table, seat) for seat in (0, 1)]
    for request in requests:
        ok(agree(table, request, issue_link(ctx)))
    assert [seat_of(table, request["token"]) for request in requests] == [0, 1]
    assert [seat_of(table, token) for token in table.tokens] == [None, 1]
    assert [e["data"]["player"] for e in table.events() if e["type"] == "LinkReissued"] == [0]


def test_any_player_refuses_a_request_and_only_so_many_wait(api):
    table = api.table("blackrock-city", 2)
    first, *_ = (ask(table, 0) for _ in range(5))
    refused(api.post(f"{table.path}/seats/0/requests"), 429)
    refused(api.post(f"{table.path}/seats/2/requests"), 404)
    refused(send(table, "DELETE", f"/seat-requests/{first['id']}", None), 403)
    ok(send(table, "DELETE", f"/seat-requests/{first['id']}", table.tokens[0]))
    refused(agree(table, first, table.tokens[1]), 404)
    ask(table, 0)


def test_the_stream_holds_no_name_or_token_and_no_strangers_request(api, ctx):
    table = api.table("blackrock-city", 2, names=("Ragnhild", "Valdemar"))
    dispute(table, 0, 2, "Skandale!")
    before = ctx.redis.xrange(keys.people(table.id))
    ask(table, 0)

    assert ctx.redis.xrange(keys.people(table.id)) == before
    for private in ("Ragnhild", "Valdemar", "Skandale", *map(hash_token, (*table.tokens, table.host_token))):
        assert private not in repr(before)


def test_the_pages_tell_each_person_their_part_and_the_log_tells_everyone(app, api):
    table, (ann, bo, cy) = seated_by_pages(app, api, "mare-balticum", 3)
    assert "Is one of the seats yours?" in Browser(app).read(table.path)
    new = asked_for(app, table, 0)
    code = re.search(r"your number: (\d{4})", new.read(table.path))[1]
    assert f"Agree only if they tell you the number {code}" in bo.read(table.path)
    assert code not in re.findall(r"number:? (\d+)", Browser(app).read(table.path))
    assert "That is not me" in ann.read(table.path)
    assert ["Someone wants to get in as you" in banner_of(one.client) for one in (ann, bo, new)] == [
        True,
        False,
        False,
    ]

    for person in (bo, cy):
        person.post(f"{table.path}/requests/{table.roster.requests[0].id}?answer=agree")

    assert "Continue as Ann" in new.read(table.path)
    assert "Throw it out" not in new.read(table.path)
    assert "Throw it out" in ann.read(table.path)
    assert "Another device has your seat" in ann.read("/")
    new.post(f"{table.path}/listing", listed="1")
    for number in range(250):
        ann.post(f"{table.path}/suggestions", **({"allowed": 1} if number % 2 else {}))
    assert "Bo and Cy let another device in as Ann." in Browser(app).read(table.path)


def test_someone_who_plays_alone_is_told_what_they_can_do(app, api, ctx):
    table = PagesTable(api, "", store=ctx.store).at(Browser(app).post("/play/blackrock-city"))

    page = asked_for(app, table, 0).read(table.path)

    assert "Use your private link if you kept it" in page
    assert "Ask the host" not in page


def test_a_host_without_a_seat_gets_back_in_the_same_way(app, api):
    lost, new, players = Browser(app), Browser(app), [Browser(app), Browser(app)]
    table = PagesTable(
        api, lost.open_table(seats=2).rpartition("/")[2], store=app.extensions["timeglas"].store
    )
    for name, person in zip(("Ann", "Bo"), players, strict=True):
        person.post(f"{table.path}/seats", name=name)
    assert "That is me: the host" in new.read(f"{table.path}/get-back-in")

    new.post(f"{table.path}/players/host/request")
    for person in players:
        new.post(f"{table.path}/listing", 403, listed="1")
        person.post(f"{table.path}/requests/{table.roster.requests[0].id}?answer=agree")

    new.post(f"{table.path}/listing", listed="1")
    assert "Continue as" not in new.read(table.path)


def test_a_link_to_a_seat_on_the_hosts_own_device_carries_no_role(app, api):
    table, (host,) = seated_by_pages(app, api, "blackrock-city", 2, people=1)
    host.post(f"{table.path}/seats", name="Bo")
    bo = Browser(app)
    bo.post(f"{table.path}/claim", secret=secret_in(host.post(f"{table.player(1)}/link", 200)))
    bo.post(f"{table.path}/listing", 403, listed="1")
    host.post(f"{table.path}/listing", listed="1")
