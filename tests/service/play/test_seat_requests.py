"""“That's my seat”, and what keeps it from being a way to steal one."""

import re

from service.audit.operator import issue_link
from tests.support.api import bearing, ok, refused
from tests.support.seating import Browser, seated_by_pages, secret_in
from tests.support.studio import visitor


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


def let_in(app, table, seat, *agreeing):
    newcomer = Browser(app)
    newcomer.post(f"{table.player(seat)}/request")
    for person in agreeing:
        person.post(f"{table.path}/seat-requests/{table.roster.seat_requests[0].id}/agree")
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


def test_the_host_gives_the_seat_outright_unless_it_is_in_use(api, connect):
    table = api.table("blackrock-city", 2)
    connect(table, 1)
    requests = [ask(table, seat) for seat in (0, 1)]
    for request in requests:
        ok(agree(table, request, table.host_token))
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


def test_the_pages_tell_each_person_their_part_and_the_log_tells_everyone(app, api):
    table, (ann, bo, cy) = seated_by_pages(app, api, "mare-balticum", 3)
    assert "Is one of the seats yours?" in Browser(app).read(table.path)
    new = let_in(app, table, 0)
    code = re.search(r"your number: (\d{4})", new.read(table.path))[1]
    assert f"Agree only if Ann tells you the number {code}" in bo.read(table.path)
    assert code not in re.findall(r"number:? (\d+)", Browser(app).read(table.path))
    for person in (bo, cy):
        person.post(f"{table.path}/seat-requests/{table.roster.seat_requests[0].id}/agree")
    assert "Continue as Ann" in new.read(table.path)
    assert "Throw it out" not in new.read(table.path)
    assert "Throw it out" in ann.read(table.path)
    assert "Another device has your seat" in ann.read("/")
    assert "Bo and Cy let another device play as Ann." in Browser(app).read(table.path)
    new.post(f"{table.path}/listing", listed="1")


def test_a_newcomer_cannot_use_the_hosts_rights_to_shut_the_old_device_out(app, api):
    table, (ann, bo) = seated_by_pages(app, api, "blackrock-city", 2)
    rival = let_in(app, table, 0, bo)
    rival.post(f"{table.player(0)}/reissue", 403)
    second, third = let_in(app, table, 0, rival), Browser(app)
    third.post(f"{table.path}/claim", secret=secret_in(rival.post(f"{table.player(0)}/link", 200)))
    anns_link = secret_in(ann.post(f"{table.player(0)}/link", 200))
    rival.post(f"{table.player(0)}/resign")
    bo.post(f"{table.player(0)}/reissue", 403)
    fourth = let_in(app, table, 0, bo)
    assert "Continue as Ann" in ann.read(table.path)

    ann.post(f"{table.path}/newcomers/{table.roster.newcomers[0].id}/throw-out")
    for person in (rival, second, third, fourth):
        assert "Continue as Ann" not in person.read(table.path)
    for person in (rival, bo):
        person.post(f"{table.path}/listing", 403, listed="1")
    ann.post(f"{table.path}/listing", listed="1")
    assert (seat_of(table, anns_link), table.roster.newcomers) == (0, ())


def test_a_device_that_is_welcomed_is_as_good_as_the_old_one(app, api):
    table, (ann, bo) = seated_by_pages(app, api, "blackrock-city", 2)
    phone = let_in(app, table, 0, bo)
    ann.post(f"{table.path}/newcomers/{table.roster.newcomers[0].id}/welcome")
    assert "Throw it out" not in ann.read(table.path)
    assert "Continue as Ann" in phone.read(table.path)


def test_a_new_link_to_the_hosts_seat_carries_the_role(app, api, ctx):
    table, (old, _) = seated_by_pages(app, api, "blackrock-city", 2)
    operator, new = visitor(app), Browser(app)
    operator.post("/operator", data={"secret": issue_link(ctx)})
    new.post(f"{table.path}/claim", secret=secret_in(operator.post(f"{table.player(0)}/reissue")))
    new.post(f"{table.path}/listing", listed="1")
    old.post(f"{table.path}/listing", 403, listed="1")


def test_a_new_link_to_a_seat_on_the_hosts_own_device_does_not(app, api):
    table, (host,) = seated_by_pages(app, api, "blackrock-city", 2, people=1)
    host.post(f"{table.path}/seats", name="Bo")
    bo = Browser(app)
    bo.post(f"{table.path}/claim", secret=secret_in(host.post(f"{table.player(1)}/reissue", 200)))
    bo.post(f"{table.path}/listing", 403, listed="1")
    host.post(f"{table.path}/listing", listed="1")
