"""Push services that fail, and addresses that are none. Only the stand-in is ever connected to."""

import os
import re
from dataclasses import replace
from email.utils import formatdate

import pytest
from click.testing import CliRunner

from service.cli import main
from service.model.notice_times import BRIEFLY_MS
from service.notices import posting
from service.notices.push_services import is_allowed
from service.notices.sending import PAUSES_MS
from service.settings import DAY_MS, Settings
from tests.support.disputes import bid
from tests.support.push import HANG
from tests.support.servers import wait_until
from tests.support.workers import due


@pytest.fixture
def table(home):
    return home.api.table("blackrock-city", 2)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_dropped(home, table, status):
    browser, ann = home.subscribed(table, 0, 1, answers=[status])
    home.wait(table, BRIEFLY_MS)
    table.move(0, bid(1))
    home.wait(table, DAY_MS)
    assert (len(ann.posts), ann.standing(browser)) == (1, "off")


def test_a_refusal_is_shown_to_the_device_and_its_reason_is_logged(home, table, caplog):
    browser, ann = home.subscribed(table, 0, 1)
    ann.answers.append((403, {}, f"BadJwtToken for {ann.endpoint}"))
    home.wait(table, DAY_MS)
    assert (len(ann.posts), ann.standing(browser)) == (1, "refused")
    assert "BadJwtToken" in caplog.text
    assert ann.endpoint not in caplog.text
    table.move(0, bid(1))
    home.wait(table, DAY_MS)
    assert ann.standing(browser) == "on"


def test_a_tables_notices_share_a_topic_and_a_services_share_a_token(home, table):
    (_, both), (_, bo) = home.subscribed(table, 0, 1), home.subscribed(table, 1)
    home.wait(table, DAY_MS)
    table.move(0, bid(1))
    home.wait(table, DAY_MS)
    first, second, others = (headers for headers, _ in both.posts + bo.posts)
    assert first["Topic"] == second["Topic"] != others["Topic"]
    assert re.fullmatch(r"[\w-]{32}", first["Topic"])
    assert table.id not in first["Topic"]
    assert first["Authorization"] == second["Authorization"] == others["Authorization"]


@pytest.mark.parametrize(("exempt", "proxied"), [("fd00::/8", 1), ("fd00::/8,127.0.0.1", 0)])
def test_it_sends_through_a_socks_proxy_unless_told_not_to(home, table, monkeypatch, exempt, proxied):
    _, ann = home.subscribed(table, 0)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("ALL_PROXY", home.push.url.replace("http", "socks5"))
    monkeypatch.setenv("NO_PROXY", exempt)
    home.push.proxied = 0
    home.wait(table, BRIEFLY_MS)
    assert (len(ann.posts), home.push.proxied) == (1, proxied)


@pytest.mark.parametrize("as_a_date", [False, True])
def test_a_busy_service_is_left_alone_for_as_long_as_it_asks(home, table, as_a_date):
    pause = formatdate((home.now + BRIEFLY_MS) // 1000 + 121, usegmt=True) if as_a_date else "120"
    _, ann = home.subscribed(table, 0, answers=[(429, {"Retry-After": pause})])
    home.wait(table, BRIEFLY_MS + 119_999)
    assert len(ann.posts) == 1
    home.wait(table, DAY_MS)
    assert len(ann.posts) == 2


@pytest.mark.parametrize("answer", [406, 429, 503, (429, {"Retry-After": "soon"})])
def test_tries_are_limited_and_the_log_keeps_the_address_secret(home, table, answer, caplog):
    browser, ann = home.subscribed(table, 0, answers=[answer] * 9)
    home.wait(table, DAY_MS)
    assert (len(ann.posts), due(home.ctx, "notices", table)) == (len(PAUSES_MS) + 1, None)
    assert ann.standing(browser) == "on"
    assert f"{home.push.url} did not take a notice" in caplog.text
    assert ann.endpoint not in caplog.text


def test_a_notice_is_not_tried_again_once_its_player_has_moved(home, table):
    _, ann = home.subscribed(table, 0, answers=[503])
    home.wait(table, BRIEFLY_MS)
    table.move(0, bid(1))
    home.wait(table, DAY_MS)
    assert len(ann.posts) == 1


def test_a_service_that_hangs_is_given_up_on_and_tried_again(home, table, monkeypatch):
    monkeypatch.setattr(posting._client(posting._proxy_for(home.push.url)), "timeout", 0.5)
    (_, stuck), (_, other) = home.subscribed(table, 0, answers=[HANG]), home.subscribed(table, 0)
    home.wait(table, BRIEFLY_MS)
    wait_until(lambda: stuck.posts and other.posts)
    home.wait(table, PAUSES_MS[0])
    assert len(stuck.posts) == 2


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(home, table, status):
    elsewhere = home.push.inbox()
    _, ann = home.subscribed(table, 0, answers=[(status, {"Location": elsewhere.endpoint})])
    home.wait(table, DAY_MS)
    assert (len(ann.posts), elsewhere.posts) == (1, [])


def test_a_worker_that_is_killed_midway_holds_up_no_move_and_loses_no_notice(other_home, start_server):
    home = other_home
    home.now -= BRIEFLY_MS
    table, other = home.api.table("blackrock-city", 2), home.api.table("blackrock-city", 2)
    _, ann = home.subscribed(table, 0, answers=[HANG])
    flags = ("--queue", "notices", "--push-services", home.push.url, "--push-contact", "op@example.org")
    worker = start_server(*flags, command="worker", redis_url=home.redis_url)
    wait_until(lambda: ann.posts)
    other.move(0, bid(1))
    worker.kill()
    worker.start()
    wait_until(lambda: len(ann.posts) == 2 and due(home.ctx, "notices", table) is None)
    # The device shows one, as they have the same tag.
    assert ann.notices[0] == ann.notices[1]
    assert ann.claims(home.key)["sub"] == "mailto:op@example.org"


def test_keys_and_subscriptions_are_in_a_backup(other_home, tmp_path):
    home, file = other_home, str(tmp_path / "games.backup")
    table = home.api.table("blackrock-city", 2)
    (_, ann), key = home.subscribed(table, 0), home.key
    assert CliRunner().invoke(main, ["backup", file, "--redis-url", home.redis_url]).exit_code == 0
    home.ctx.redis.flushall()
    assert CliRunner().invoke(main, ["restore", file, "--redis-url", home.redis_url]).exit_code == 0
    type(home)(home.redis_url, home.push).wait(table, DAY_MS)
    assert ann.bodies == ["Ann, it is your turn."]
    assert ann.claims(key)


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("https://push.example.org/a", True),
        ("http://push.example.org/a", False),
        ("https://push.example.org:444/a", False),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:444/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
        ("", False),
    ],
)
def test_only_known_services_and_the_operators_are_allowed(endpoint, allowed):
    assert is_allowed(Settings(push_services=("https://push.example.org",)), endpoint) is allowed


def test_a_service_that_is_not_listed_is_refused_on_subscribing_and_on_sending(home, table, monkeypatch):
    browser, ann = home.subscribed(table, 0)
    monkeypatch.setattr(home.ctx, "settings", replace(home.ctx.settings, push_services=()))
    assert "--push-services" in browser.post("/notices", 403, **ann.subscription).text
    home.wait(table, DAY_MS)
    assert ann.posts == []


@pytest.mark.parametrize(
    "wrong", [{"endpoint": "push"}, {"auth": ""}, {"p256dh": "A" * 87}, {"auth": "æ" * 22}]
)
def test_a_subscription_that_cannot_be_used_is_refused(home, table, wrong):
    answer = home.browser(table, 0).post("/notices", 400, **home.push.inbox().subscription | wrong)
    assert "cannot read" in answer.text
