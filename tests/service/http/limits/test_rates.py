import re

import pytest

from service.http import rates
from service.http.clients import BehindProxies, network_of
from service.http.limits import rates_of
from service.settings import Settings
from service.store import keys
from tests.support.api import Api, ok, refused
from tests.support.library import ended_table, guest, send
from tests.support.servers import run_timeglas
from viewer.app import create_app

RATES = [rate for rate in vars(rates).values() if isinstance(rate, rates.Rate) and rate != rates.GUESSES]


def use_up(store, rate, address, leaving=0):
    rates.spend(store, rate, address)
    [key] = store.redis.keys(f"{keys.fleeting('rate')}:{rate.name}/{address}/*")
    store.redis.set(key, rate.most - leaving, keepttl=True)


def test_a_flood_is_stopped_at_the_stated_number_and_nobody_else_is(visitor, new_visitor):
    statuses = [visitor.post("/guests", {"name": "Gus"}).status_code for _ in range(rates.GUESTS.most + 2)]
    assert statuses == [201] * rates.GUESTS.most + [429] * 2
    ok(new_visitor().post("/guests", {"name": "Gus"}), 201)
    assert visitor.table("blackrock-city", 2).view()["status"] == "playing"


@pytest.mark.parametrize("rate", RATES, ids=lambda rate: rate.name)
def test_every_route_of_a_rate_is_refused_past_it(rate, visitor, public_store, app):
    use_up(public_store, rate, visitor.address)
    rules = [rule for rule in app.url_map.iter_rules() if rate in rates_of(app, rule)]
    assert rules
    for rule, method in [(each, method) for each in rules for method in each.methods - {"HEAD", "OPTIONS"}]:
        _, path = rule.build(dict.fromkeys(rule.arguments, 1))
        answer = visitor.page(method, path, headers={"HX-Request": "true", "Accept-Language": "da"})
        assert answer.status_code == 429, rule
        assert 0 < int(answer.headers["Retry-After"]) <= 600
        if path.startswith("/api/"):
            assert re.search(r"our network.* Try again in \d+ min\.$", refused(answer, 429)["message"])
        else:
            assert re.search(r"fra dit netværk\. Prøv igen om \d+ min\.", answer.text)


def test_a_large_import_counts_for_several(visitor, public_store):
    token = guest(visitor)
    use_up(public_store, rates.IMPORTS, visitor.address, leaving=4)
    assert [send(visitor, body, token).status_code for body in (b" " * 10**6, b" ", b" ")] == [400, 400, 429]


def test_a_game_reaches_its_end_with_every_rate_used_up(visitor, public_store):
    table = visitor.table("blackrock-city", 2)
    for rate in RATES:
        use_up(public_store, rate, visitor.address)
    assert table.play()["status"] == "finished"


def test_web_processes_share_a_rate_and_a_stranger_cannot_name_their_address(
    new_visitor, plain, public_store
):
    use_up(public_store, rates.GUESTS, "127.0.0.1", leaving=1)
    ok(new_visitor(address="127.0.0.1").post("/guests", {"name": "Gus"}), 201)
    refused(new_visitor(plain).post("/guests", {"name": "Gus"}), 429)


def test_a_store_that_refuses_writes_still_gives_out_records(club):
    table, counted = ended_table(club), Api(app=create_app(Settings(club.ctx.settings.redis_url)))
    club.redis.config_set("min-replicas-to-write", 1)
    try:
        ok(counted.get(f"{table.path}/record"))
        refused(counted.post("/guests", {"name": "Gus"}), 503)
    finally:
        club.redis.config_set("min-replicas-to-write", 0)


def test_rates_can_be_turned_off(api, ctx):
    use_up(ctx, rates.GUESTS, "127.0.0.1")
    ok(api.post("/guests", {"name": "Gus"}), 201)
    ctx.redis.delete(*ctx.redis.keys(f"{keys.fleeting('rate')}:guests/*"))


@pytest.mark.parametrize(
    ("peer", "forwarded", "client", "scheme"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1", "http"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7", "https"),
        ("::ffff:10.0.0.1", "203.0.113.9, 198.51.100.7, 10.2.0.1", "198.51.100.7", "https"),
        ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1", "https"),
        ("10.0.0.1", "", "10.0.0.1", "https"),
    ],
)
def test_only_named_proxies_are_believed(peer, forwarded, client, scheme):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded, "HTTP_X_FORWARDED_PROTO": "https"}
    seen = BehindProxies(lambda environ, start: environ, ["10.0.0.0/8"])(
        environ | {"wsgi.url_scheme": "http"}, None
    )
    assert (seen["REMOTE_ADDR"], seen["wsgi.url_scheme"]) == (client, scheme)


def test_a_cookie_is_secure_only_on_the_word_of_a_named_proxy(new_visitor, plain):
    through_tls = {"X-Forwarded-Proto": "https"}
    assert "Secure" in new_visitor().page("GET", "/continue", headers=through_tls).headers["Set-Cookie"]
    assert (
        "Secure" not in new_visitor(plain).page("GET", "/continue", headers=through_tls).headers["Set-Cookie"]
    )


def test_an_ipv6_household_is_one_address():
    assert network_of("2001:db8:0:1::5") == network_of("2001:db8:0:1:f::") != network_of("2001:db8:0:2::5")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"


@pytest.mark.parametrize(("flag", "value"), [("--trusted-proxies", "nginx"), ("--passphrase", " ")])
def test_a_flag_that_would_guard_nothing_is_refused(flag, value):
    done = run_timeglas("web", flag, value, "--redis-url", "unix:///nowhere")
    assert done.returncode == 2
    assert flag in done.stderr
