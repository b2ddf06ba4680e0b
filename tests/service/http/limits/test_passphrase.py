import unicodedata

import pytest
import websocket
from playwright.sync_api import expect

from service.http.rates import GUESSES
from service.settings import Settings
from tests.support.api import Api, ok, refused
from tests.support.browser import Device
from tests.support.processes import descendants
from viewer.app import create_app
from viewer.site.entrance import OPEN


def test_every_route_is_closed_to_a_stranger_even_with_a_token(visitor, new_visitor, app):
    table, stranger = visitor.table("blackrock-city", 2), new_visitor(passphrase=None)
    stranger.http.headers["Authorization"] = f"Bearer {table.tokens[0]}"
    for rule in app.url_map.iter_rules():
        _, path = rule.build(dict.fromkeys(rule.arguments, 1) | {"table_id": table.id}, append_unknown=False)
        if rule.websocket:
            with pytest.raises(websocket.WebSocketBadStatusException, match="401"):
                websocket.create_connection(stranger.url.replace("http", "ws") + path, timeout=30)
        elif rule.endpoint not in OPEN:
            answer = stranger.page(min(rule.methods - {"HEAD", "OPTIONS"}), path)
            assert answer.status_code == 401, rule
            assert "Ann" not in answer.text
    assert refused(stranger.get("/server"), 401)["code"] == "passphrase_needed"
    assert stranger.page("GET", "/healthz").status_code == 200
    assert stranger.page("GET", "/", headers={"HX-Request": "true"}).headers["HX-Refresh"] == "true"


def test_it_is_known_however_a_keyboard_writes_it(public, new_visitor):
    friend, typed = new_visitor(passphrase=None), unicodedata.normalize("NFD", public.passphrase) + " "
    assert friend.page("POST", "/passphrase", data={"passphrase": typed}).status_code == 303
    ok(friend.get("/server"))


def test_past_the_limit_even_the_right_guess_is_refused_but_a_pass_holds(public, new_visitor, public_store):
    friend = new_visitor(passphrase=None)
    friend.page("POST", "/passphrase", data={"passphrase": public.passphrase})
    guesser = new_visitor(passphrase="herring", address=friend.address)
    assert {guesser.get("/server").status_code for _ in range(GUESSES.most)} == {401}
    lucky = new_visitor(address=friend.address)
    assert int(lucky.get("/server").headers["Retry-After"]) > 0
    assert lucky.page("POST", "/passphrase", data={"passphrase": public.passphrase}).status_code == 429
    ok(friend.get("/server"))
    ok(new_visitor().get("/server"))

    # Another web process, on which the passphrase has been changed.
    elsewhere = create_app(Settings(public_store.settings.redis_url, passphrase="new"))
    there = elsewhere.test_client()
    there.environ_base["REMOTE_ADDR"] = friend.address
    for guess in ("herring", "new"):
        assert there.get("/api/v1/server", headers={"Timeglas-Passphrase": guess}).status_code == 429
    old_pass = {"Cookie": f"timeglas-pass={friend.http.cookies['timeglas-pass']}"}
    refused(Api(app=elsewhere).http.get("/server", headers=old_pass), 401)


def test_no_child_has_it_on_its_command_line(public):
    lines = [" ".join(child.cmdline()) for child in descendants(public)]
    assert len(lines) > 5
    assert not [line for line in lines if public.passphrase in line]


def test_a_private_link_survives_the_entrance_and_its_secret_is_in_no_header(public, visitor, browser):
    table, device, sent = visitor.table("blackrock-city", 2), Device(browser, public.url, "touch"), []
    device.context.on("request", lambda request: sent.append(request))
    tab = device.open(f"{table.path}/claim#{table.tokens[1]}")
    tab.check_fit()
    tab.check_accessibility()
    tab.page.get_by_label("Passphrase").fill("herring")
    tab.press(tab.button("Come in"))
    expect(tab.page.locator("#notice")).to_contain_text("That is not the passphrase")
    tab.page.get_by_label("Passphrase").fill(public.passphrase)
    tab.press(tab.button("Come in"))
    tab.press(tab.button("Continue on this device"))
    tab.page.wait_for_url(f"**{table.path}?seat=1")
    tab.wait_live()
    told = repr([(request.url, request.headers) for request in sent])
    device.context.close()
    assert "hx-current-url" in told
    assert "referer" in told
    assert table.tokens[1] not in told
    device.forgive("status of 401")
    assert device.errors == []
