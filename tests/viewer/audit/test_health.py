"""The operator's page says whether all is well, and what to do if it is not."""

import re
import shutil
from collections import namedtuple

import pytest

from service.audit.operator import issue_link
from service.store import keys
from service.store.reports import BackupReport, HttpsReport
from tests.support.disputes import dispute
from tests.support.library import Club, ended_table
from tests.support.tournaments import Night

HOUR = 3_600_000
ONLINE = {"domain": "games.example.org", "public_url": "https://games.example.org", "passphrase_digest": "d"}


@pytest.fixture
def page(club, tmp_path):
    """`page(reports, **settings)` gives the headline, and {topic: (state, text)}."""
    now = club.ctx.clock.now()

    def show(reports=(), **settings):
        server = Club(club.ctx.settings.redis_url, data_dir=str(tmp_path), **settings)
        stored = {keys.BACKUPS: BackupReport(str(tmp_path), now - 2 * HOUR, now + HOUR), **dict(reports)}
        for key, report in stored.items():
            value = club.ctx.side_store.value(key, type(report))
            club.ctx.side_store.write_for_server([value.put(report) if report else value.delete()])
        browser = server.browser()
        browser.set_cookie("timeglas-pass", "d")
        browser.post("/operator", data={"secret": issue_link(club.ctx)})
        html = browser.get("/operator").text
        rows = re.findall(r'<li class="(\w+)" data-topic="(\w+)">(.*?)</li>', html, re.DOTALL)
        headline = re.search(r'id="health".*?<h2>(.*?)</h2>', html, re.DOTALL)[1]
        return headline, {topic: (state, text) for state, topic, text in rows}

    show.now = now
    return show


def test_a_server_on_the_internet_with_nothing_wrong(page, tmp_path):
    headline, rows = page({keys.HTTPS: HttpsReport(page.now + 999 * HOUR)}, **ONLINE)
    assert (headline, {state for state, _ in rows.values()}) == ("All is well", {"passed"})
    assert rows.keys() == {"backups", "disk", "reach", "notices", "passphrase", "work", "disputes"}
    assert all(words in rows["backups"][1] for words in ("2 hours ago", str(tmp_path), "would be safer"))
    assert "<a " not in rows["backups"][1]


def test_a_server_for_this_machine_alone_is_well_and_says_how_to_let_phones_in(page):
    headline, rows = page()
    assert headline == "All is well"
    assert ("--lan" in rows["reach"][1], "--domain" in rows["notices"][1]) == (True, True)


@pytest.mark.parametrize(
    ("reports", "settings", "topic", "words"),
    [
        (lambda now: {}, {"keep_backups": 0}, "backups", "--keep-backups 14"),
        (lambda now: {keys.BACKUPS: None}, {}, "backups", "are not being made"),
        (
            lambda now: {keys.BACKUPS: BackupReport("/b", 1, now - 2 * HOUR)},
            {},
            "backups",
            "are not being made",
        ),
        (lambda now: {keys.BACKUPS: BackupReport("/b", 1, now, "<Full>")}, {}, "backups", "failed: &lt;Full"),
        (lambda now: {}, ONLINE, "reach", "Look again in a minute"),
        (lambda now: {keys.HTTPS: HttpsReport(now - 1)}, ONLINE, "reach", "no certificate"),
        (lambda now: {keys.HTTPS: HttpsReport(now + HOUR, "elsewhere")}, ONLINE, "reach", "ports 80 and 443"),
    ],
)
def test_each_trouble_comes_first_with_what_to_do(page, reports, settings, topic, words):
    headline, rows = page(reports(page.now), **settings)
    assert (headline, next(iter(rows)), rows[topic][0]) == ("1 thing needs your attention", topic, "failed")
    assert words in rows[topic][1]


@pytest.mark.parametrize(("free", "words"), [(300_000_000, "300 MB is free"), (400_000, "It is full")])
def test_a_disk_that_is_filling_up(page, monkeypatch, free, words):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Disk", "total free")(10**10, free))
    state, text = page()[1]["disk"]
    assert (state, words in text) == ("failed", True)


def test_disputes_and_work_that_no_worker_takes(page, club):
    dispute(ended_table(club), 0, 2)
    club.redis.zadd(keys.due("timers"), {"forgotten": page.now - HOUR})
    headline, rows = page()
    assert headline == "2 things need your attention"
    assert "1 table is waiting" in rows["disputes"][1]
    assert "due 1 hour ago" in rows["work"][1]


def test_nobody_else_sees_any_of_it(club):
    assert "All is well" not in club.browser().get("/operator").text


def test_the_operator_finds_a_tournament_and_seats_its_round(club):
    night, browser = Night.opened(club), club.browser()
    browser.post("/operator", data={"secret": issue_link(club.ctx)})
    listed = " ".join(browser.get("/operator").text.partition('id="all-tournaments"')[2].split())
    assert f'<a href="{night.path}"><bdi>Club night</bdi>' in listed
    assert "4 players · Waiting for the first round" in listed
    seating = re.search(r'hx-post="([^"]+/rounds)[^"]*"', browser.get(night.path).text)[1]
    assert browser.post(seating, data={"number": 1}).status_code < 400
    assert "Round 1" in browser.get("/operator").text
