"""Who is sent which notice, and when."""

import pytest

from service.model.notice_times import BRIEFLY_MS
from service.notices.devices import LOOKING_MS
from service.settings import DAY_MS
from tests.support.api import ok
from tests.support.disputes import bid, dispute, pass_to_the_end
from tests.support.live_pages import banner_of
from tests.support.seating import Browser, given_back, secret_in
from tests.support.tournaments import Night, ready
from tests.support.workers import due, with_bots
from viewer.http.person import COOKIE

HOUR = 3_600_000


@pytest.fixture
def table(home):
    return home.api.table("blackrock-city", 2)


def test_a_decision_that_has_waited_briefly_gives_one_notice_to_its_player(home, table):
    (_, ann), (_, bo) = home.subscribed(table, 0), home.subscribed(table, 1)
    home.wait(table, BRIEFLY_MS - 1)
    assert ann.posts == []
    home.wait(table, 1)
    assert ann.notices == [
        {
            "title": "Blackrock City",
            "body": "Ann, it is your turn.",
            "url": f"{table.path}?seat=0",
            "tag": table.id,
        }
    ]
    assert ann.claims(home.key)["sub"] == "mailto:timeglas@localhost"
    assert ann.posts[0][0]["Content-Encoding"] == "aes128gcm"

    home.browser(table, 1)  # A change that asks nothing new.
    home.wait(table, DAY_MS)
    assert (len(ann.posts), bo.posts, due(home.ctx, "notices", table)) == (1, [], None)
    table.move(0, bid(1))
    home.wait(table, BRIEFLY_MS)
    assert (len(ann.posts), bo.bodies) == (1, ["Bo, it is your turn."])


def test_someone_who_moves_at_once_is_sent_nothing(home, table):
    _, ann = home.subscribed(table, 0)
    home.wait(table, BRIEFLY_MS - 1)
    table.move(0, bid(1))
    home.wait(table, HOUR)
    assert ann.posts == []


def test_it_waits_while_they_look_on_any_device_but_not_for_a_hidden_tab(home, table):
    (_, phone), laptop = home.subscribed(table, 0), home.browser(table, 0)
    for _ in range(8):
        banner_of(laptop.client, in_sight=1)
        home.wait(table, 15_000)
    assert phone.posts == []
    banner_of(laptop.client)
    home.wait(table, LOOKING_MS - 15_000)
    assert phone.bodies == ["Ann, it is your turn."]


def test_a_long_clock_gives_one_warning(home):
    table = home.api.table("blackrock-city", 2, turn_seconds=86_400)
    _, ann = home.subscribed(table, 0)
    home.wait(table, DAY_MS - 1)
    assert ann.bodies == ["Ann, it is your turn.", "Ann, your turn runs out in 5 hours."]
    assert int(ann.posts[1][0]["TTL"]) == 86_400 // 5


def test_a_short_clock_gives_none_and_a_turn_that_has_run_out_is_no_news(home):
    table = home.api.table("blackrock-city", 2, turn_seconds=60)
    _, ann = home.subscribed(table, 0)
    home.wait(table, 59_000)
    _, late = home.subscribed(table, 0)
    home.now += 2000
    home.wait(table, 0)
    assert (ann.bodies, late.posts) == (["Ann, it is your turn."], [])


def test_the_end_is_told_once_to_each_device_that_had_asked_by_then(home, table):
    (_, shared), (_, bo) = home.subscribed(table, 0, 1), home.subscribed(table, 1)
    pass_to_the_end(table)
    home.wait(table, 1000)
    _, afterwards = home.subscribed(table, 0)
    home.browser(table, 1)  # A change, after which the job looks again.
    home.wait(table, HOUR)
    assert shared.bodies == bo.bodies == ["The game is over. See how it went."]
    assert (afterwards.posts, due(home.ctx, "notices", table)) == ([], None)


def test_opting_in_covers_a_decision_that_is_waiting_and_seats_that_come_later(home, table):
    home.wait(table, HOUR)
    browser, ann = home.subscribed(table, 0)
    home.wait(table, 0)
    later = with_bots(home.api, "blackrock-city", [None, "easy"])
    browser.post(f"{later.path}/claim", secret=later.tokens[0])
    home.wait(later, BRIEFLY_MS)
    assert [notice["tag"] for notice in ann.notices] == [table.id, later.id]


def test_it_follows_the_devices_language(home, table):
    browser, ann = home.subscribed(table, 0)
    browser.post("/preferences", language="da")
    ann.standing(browser)
    home.wait(table, BRIEFLY_MS)
    assert ann.bodies == ["Ann, det er din tur."]


def test_turning_them_off_stops_them_on_that_device_only(home, table):
    (browser, phone), (_, tablet) = home.subscribed(table, 0), home.subscribed(table, 0)
    assert phone.standing(browser) == "on"
    browser.post("/notices/off", endpoint=phone.endpoint)
    browser.post("/notices/off", endpoint=tablet.endpoint)
    home.wait(table, HOUR)
    assert (len(phone.posts), len(tablet.posts), phone.standing(browser)) == (0, 1, "off")


def test_an_app_with_a_copy_of_its_browsers_cookie_is_a_device_of_its_own(home, table):
    (safari, in_safari), app, in_app = home.subscribed(table, 0), Browser(home.app), home.push.inbox()
    app.client.set_cookie(COOKIE, safari.client.get_cookie(COOKIE).value)
    app.post("/notices", **in_app.subscription)
    app.post("/continue", secret=secret_in(home.browser(table, 1).post("/private-link", 200)))
    assert (in_app.standing(app), in_safari.standing(safari)) == ("on", "on")
    home.wait(table, HOUR)
    table.move(0, bid(1))
    home.wait(table, HOUR)
    assert (len(in_safari.posts), len(in_app.posts)) == (1, 2)


def test_a_seats_devices_are_told_at_once_when_someone_asks_for_it(home, table):
    (_, own), (_, rivals) = home.subscribed(table, 1), home.subscribed(table, 0)
    ok(table.api.post(f"{table.path}/seats/1/requests"), 201)
    for _ in range(2):
        home.wait(table, 1)
    assert [(one["body"][:30], one["url"]) for one in own.notices] == [
        ("Someone wants to get in as you", table.path)
    ]
    assert rivals.posts == []


def test_so_are_a_tournaments_players_between_rounds(home, table):
    night = Night.opened(table.api, 1)
    ((player, token),) = night.tokens.items()
    browser, inbox = home.subscribed(table, 1)
    browser.post(f"{night.path}/claim", secret=token)
    home.browser(table).post(f"{night.path}/players/{player}/request")
    home.wait(night, 1)
    assert [one["url"] for one in inbox.notices] == [night.path]


def test_a_seated_round_is_told_once_to_those_who_have_not_come(home, table):
    night, inboxes = Night.opened(table.api, 2), {}
    for player, token in night.tokens.items():
        browser, inboxes[player] = home.subscribed(table)
        browser.post(f"{night.path}/claim", secret=token)
        night.tokens[player] = browser.client.get_cookie(COOKIE).value
    (seated,) = night.seat()
    ready(seated, [0])
    came, away = map(inboxes.get, seated.players)
    home.wait(seated, BRIEFLY_MS)
    assert [(one["body"].partition(", ")[2], one["url"]) for one in away.notices] == [
        ("the next round is seated. Go to your table.", f"{seated.path}?seat=1")
    ]
    home.wait(seated, HOUR)
    assert (len(away.posts), came.posts, due(home.ctx, "notices", seated)) == (1, [], None)


def test_a_proposal_and_a_dispute_are_told_to_those_who_must_answer(home, table):
    (host, hosts), (_, bo) = home.subscribed(table), home.subscribed(table, 1)
    host.post(f"{table.path}/claim", secret=table.host_token)
    ok(table.api.post(f"{table.path}/abandon", {}, table.tokens[0]))
    case = dispute(table, 0, 2, "A secret reason.")
    home.wait(table, HOUR)
    assert bo.bodies == ["A proposal needs your answer"]
    assert [(one["body"], one["url"]) for one in hosts.notices] == [
        ("A dispute needs your ruling", f"{table.path}/disputes/{case['id']}")
    ]


def test_a_device_that_has_lost_the_seat_is_told_nothing(home, table):
    _, old = home.subscribed(table, 0)
    given_back(home.ctx, table, 0)
    home.wait(table, HOUR)
    assert old.posts == []
