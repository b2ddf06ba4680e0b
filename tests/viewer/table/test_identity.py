"""Who a browser is, the links that it is given, and what its players are called."""

import httpx
import pytest

from events.people.names import disambiguated
from service.settings import Settings
from tests.support.api import ok
from tests.support.seating import Browser, seated_by_pages, secret_in
from viewer.app import create_app

OURS = {"Origin": "http://localhost", "HX-Request": "true"}


@pytest.mark.parametrize(
    ("method", "path", "headers"),
    [
        ("POST", "/play/mare-balticum", {"Origin": "http://elsewhere.example"}),
        ("POST", "/preferences", {"Sec-Fetch-Site": "cross-site"}),
        ("GET", "/", {"Sec-Fetch-Dest": "iframe", "Sec-Fetch-Site": "cross-site"}),
        ("GET", "/", {"Sec-Fetch-Dest": "image"}),
        ("GET", "/", {"HX-Request": "true"}),
        ("OPTIONS", "/", {}),
    ],
)
def test_only_a_visit_makes_an_identity(app, method, path, headers):
    assert "Set-Cookie" not in app.test_client().open(path, method=method, headers=headers).headers


def test_a_browser_that_blocks_cookies_is_told_so_and_uses_no_seat(app, api):
    table, blocking = api.open_table("blackrock-city", 2), app.test_client(use_cookies=False)
    for nonce in "ab":
        answer = blocking.post(f"{table.path}/seats", data={"name": nonce, "nonce": nonce}, headers=OURS)
        assert (answer.status_code, "Allow cookies" in answer.text) == (403, True)
    assert table.view()["names"] == []


def test_a_browser_that_has_just_lost_its_cookie_can_try_again(app, api):
    table, client = api.open_table("blackrock-city", 2), app.test_client()
    statuses = [
        client.post(f"{table.path}/seats", data={"name": "Ann"}, headers=OURS).status_code for _ in "12"
    ]
    assert statuses == [403, 204]


@pytest.mark.parametrize("mark", [".", ",", ").", "%E2%80%9D", "!", "%3E", "/", "/."])
def test_links_open_with_a_sentences_punctuation(app, api, mark):
    table, (ann, _) = seated_by_pages(app, api, "blackrock-city", 2)
    for address in (table.path, f"{table.path}?seat=0", f"{table.path}/replay?seat=0&at=2"):
        assert ann.client.get(address + mark).location == address
    phone, laptop = Browser(app), Browser(app)
    phone.post(f"{table.path}/claim", secret=secret_in(ann.post(f"{table.player(0)}/link", 200)) + mark)
    laptop.post("/continue", secret=secret_in(ann.post("/private-link", 200)) + mark)
    for device in (phone, laptop):
        assert "Continue as Ann" in device.read(table.path)


def test_other_addresses_keep_their_punctuation(app):
    assert Browser(app).client.get("/library?name=Jr.").status_code == 200
    assert Browser(app).client.get("/elsewhere.example.").status_code == 404


def test_two_servers_with_passphrases_on_one_host_both_stay_open(redis_url):
    servers = [
        create_app(Settings(redis_url, passphrase=phrase)).test_client(False) for phrase in ("ab", "cd")
    ]
    cookie = ""
    for server, phrase in zip(servers, ("ab", "cd"), strict=True):
        answer = server.post("/passphrase", data={"passphrase": phrase}, headers={"Cookie": cookie})
        (cookie,) = (c.partition(";")[0] for c in answer.headers.getlist("Set-Cookie") if "-pass=" in c)
    assert [server.get("/", headers={"Cookie": cookie}).status_code for server in servers] == [200, 200]


def test_other_programs_cookies_do_not_keep_a_browser_out(server):
    cookies = "; ".join(f"other{number}={'x' * 3000}" for number in range(10))
    assert httpx.get(server.url, headers={"Cookie": cookies}, trust_env=False).status_code == 200


def test_a_proxy_that_drops_the_port_is_pointed_to_the_flag(app):
    assert (
        "--public-url"
        in app.test_client().post("/private-link", headers={"Origin": "http://localhost:8443"}).text
    )


def test_a_page_asks_a_namesake_for_another_name_and_sentences_tell_the_apis_apart(app, api):
    table = api.open_table("blackrock-city", 2)
    table.sit("Anna")
    assert "Add an initial" in Browser(app).post(f"{table.path}/seats", 409, name=" anna").text
    table.sit("Anna")
    table.move(0, {"type": "postpone"})
    assert table.view()["names"] == ["Anna", "Anna"]
    ok(api.post(f"{table.path}/resign", token=table.tokens[0]))
    page = Browser(app).read(table.path)
    assert "Anna (1) resigns" in page
    assert "Anna (2) must bid" in page


def test_a_number_that_tells_two_apart_is_nobody_elses():
    assert disambiguated(("Anna", "Anna (1)", "ANNA", "Bo")) == ("Anna (2)", "Anna (1)", "ANNA (3)", "Bo")


@pytest.mark.parametrize(("typed", "shown"), [("דנה", "\u2068דנה\u2069"), ("\u2069\u202eBo", "Bo")])
def test_a_name_cannot_turn_the_sentence_round_it(app, api, typed, shown):
    table = api.table("blackrock-city", 2, names=(typed, "Cy"))
    table.play()
    for path in (table.path, f"{table.path}/replay?at=30", f"{table.path}/audit"):
        page = Browser(app).read(path)
        assert shown in page
        assert typed not in page.replace(shown, "")
    assert table.view()["names"][0] == typed
