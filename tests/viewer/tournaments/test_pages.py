"""A tournament's pages, without a browser."""

import csv
import io
import re
from html import unescape

import pytest

from events.tournament.standings import Standing
from service.store import keys
from tests.support import disputes
from tests.support.api import bearing, ok, refused
from tests.support.disputes import words
from tests.support.live_pages import has, polled
from tests.support.tournaments import Night, browser_of, first_seat_wins, ready
from viewer.tournaments.evening import Evening
from viewer.tournaments.spreadsheet import as_text

HTMX = {"HX-Request": "true"}


def called_to(page):
    found = re.search(r'data-seat="([^"]*)"', page.text)
    return found and unescape(found[1])


def test_joining_twice_is_one_player_and_another_cannot_take_the_name(api, app):
    night, anna, other = Night.opened(api, 0), app.test_client(), app.test_client()
    for client, name, status in ((anna, "Anna", 303), (anna, "Anna", 303), (other, " anna", 409)):
        client.get(night.path)
        assert client.post(f"{night.path}/players", data={"name": name}).status_code == status
    night.join("Anna")
    assert [row["name"] for row in night.view()["standings"]] == ["Anna", "Anna"]
    assert "Anna (1) Anna (2)" in words(other.get(night.path))


def test_a_players_page_and_strip_know_of_their_table(api, app):
    night = Night.opened(api, 2)
    ann, host = browser_of(app, night.tokens[night.ids["Ann"]]), browser_of(app, night.host_token)
    assert called_to(ann.get(night.path)) is None
    for _ in range(2):
        assert host.post(f"{night.path}/rounds", data={"number": 1}).status_code == 204
    (table,) = night.tables()
    own = f"{table.path}?seat={table.players.index(night.ids['Ann'])}"
    assert called_to(polled(ann, night.path, "evening")) == own
    assert "Go to table 1" in words(ann.get(night.path))
    assert called_to(polled(ann, own, "strip")) == own


def test_the_organiser_is_shown_a_request_for_a_seat_at_one_of_the_tables(api, app):
    night = Night.opened(api, 2)
    table = ready(*night.seat())
    ok(api.post(f"{table.path}/seats/0/requests"), 201)
    assert "wants to get back in" in words(browser_of(app, night.host_token).get(night.path))


def test_two_players_on_one_phone_are_both_taken_to_their_tables_and_get_ready(api, app):
    for people in (2, 8):
        night, phone = Night.opened(api, people), app.test_client()
        phone.get("/")
        tables = night.seat()
        pair = [tables[0].players[0], tables[-1].players[1]]
        for player in pair:
            phone.post("/continue", data={"secret": night.tokens[player]})
        called = set()
        while address := called_to(phone.get(night.path)):
            asked = re.findall(r'name="for" value="(\w+)"', phone.get(address, follow_redirects=True).text)
            assert asked
            ready_at = address.partition("?")[0] + "/ready"
            assert phone.post(ready_at, data={"for": asked, "nonce": asked}).status_code == 204
            called |= {*asked}
        assert called == {*pair}


def test_the_projector_says_why_equal_points_have_different_ranks(api, app, monkeypatch):
    night = Night.opened(api, 3)
    night.seat()
    assert "wins decide" not in app.test_client().get(f"{night.path}?projector=1").text
    rows = [Standing(player, [None], points=6, rank=rank) for rank, player in enumerate(night.tokens, 1)]
    monkeypatch.setattr(Evening, "standings", rows)
    shown = words(app.test_client().get(f"{night.path}?projector=1"))
    assert "wins decide" in shown
    assert "Wins Opponents" in shown


def test_only_the_host_is_shown_the_controls_and_what_disputes_say(api, app):
    night = Night.opened(api, 2)
    table = ready(*night.seat())
    host, player = browser_of(app, night.host_token), browser_of(app, table.tokens[0])
    disputes.dispute(table, 0, 2, "That <b>deal</b> is odd.")
    told = polled(host, night.path, "evening")
    assert 'data-title="⚑ 1 · Club night' in told.text
    assert "That <b>deal</b> is odd." in words(told)
    assert "is odd" in words(host.get(f"{night.path}/disputes"))
    for public in (player.get(night.path), host.get(f"{night.path}?projector=1")):
        assert "disputed" in words(public)
        assert "is odd" not in public.text
        assert 'id="controls"' not in public.text
    for part in ("disputes", "live?page=tournament.disputes", "swap", f"players/{table.players[1]}"):
        assert player.get(f"{night.path}/{part}", headers=has("evening")).status_code == 403


def test_a_games_replay_dispute_and_audit_lead_back_to_its_tournament(api, app):
    night = Night.opened(api, 2)
    table = ready(*night.seat())
    case, player = disputes.dispute(table, 0, 2), browser_of(app, table.tokens[0])
    for page in ("replay", f"disputes/{case['id']}", "audit"):
        assert f'href="{night.path}">Tournament</a>' in player.get(f"{table.path}/{page}").text


def test_a_link_to_a_place_works_once(api, app):
    night = Night.opened(api, 2)
    (table,) = night.seat()
    secret, borrowed = table.tokens[0], "b" * 32
    claims = [
        browser_of(app, one).post(f"{night.path}/claim", data={"secret": secret})
        for one in (borrowed, "c" * 32)
    ]
    assert [answer.status_code for answer in claims] == [303, 403]
    refused(api.get(table.path, secret), 401)
    assert ok(api.get(table.path, borrowed))["seat"] == 0
    assert "Your tournaments Club night" in words(browser_of(app, borrowed).get("/"))


@pytest.mark.parametrize(("language", "delimiter", "half"), [("en", ",", "7.5"), ("da", ";", "7,5")])
def test_the_standings_open_in_a_spreadsheet(api, app, language, delimiter, half):
    names = {"Søren Ærø": "Søren Ærø", '=HYPERLINK("x")': '\'=HYPERLINK("x")', "Bo, Jr; 王": "Bo, Jr; 王"}
    night = Night.opened(api, names, table_size=3)
    night.play_round()
    night.join("Late")
    answer = app.test_client().get(f"{night.path}/standings.csv", headers={"Accept-Language": language})
    assert (answer.content_type, answer.data[:3]) == ("text/csv; charset=utf-8", b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(answer.data.decode("utf-8-sig")), delimiter=delimiter)
    assert {len(row) for row in rows} == {len(header)} == {7}
    assert [row[1] for row in rows] == [names.get(row["name"], "Late") for row in night.view()["standings"]]
    assert [(row[0], row[2], row[6]) for row in rows] == [
        ("1", "12", "12"),
        *[("2", "3", "3")] * 2,
        ("4", "0", ""),
    ]
    assert rows[1][5] == half


def test_a_name_stays_text_in_a_spreadsheet():
    for name in (
        "=1+1",
        " +1",
        "-2",
        "@SUM(A1)",
        "＝1",
        "\u200b=1",
        "007",
        "1/2",
        "1e5",
        "TRUE",
        "May 5",
        "$3",
    ):
        assert as_text(name) == f"'{name}"
    for name in ("Anne-Marie", "Player 1", "May", "Maria 2", "Sandra", "🐟"):
        assert as_text(name) == name
    assert as_text("Bo;=1+1") == "Bo;'=1+1"


def test_a_result_with_things_to_know_says_so_on_its_tables_card(api, app):
    night = Night.opened(api, 4)
    plain, advised = night.seat()
    ok(api.http.put(f"{advised.path}/suggestions", json={"allowed": True}, headers=bearing(night.host_token)))
    ready(plain), ready(advised)
    ok(api.post(f"{advised.path}/suggestions", {"prompt": advised.view(0)["prompt"]}, advised.tokens[0]))
    first_seat_wins(plain), first_seat_wins(advised)
    page = app.test_client().get(night.path).text
    cards = dict(re.findall(r'id="table-(\w+)"(.*?)</h3>', page, re.DOTALL))
    assert ["things to know" in cards[table.id] for table in (plain, advised)] == [False, True]


def test_a_table_stays_live_when_its_tournament_cannot_be_read(api, app, ctx):
    night = Night.opened(api, 2)
    table = ready(*night.seat())
    ctx.redis.delete(keys.tournament_about(night.id))
    answer = browser_of(app, table.tokens[0]).get(f"{table.path}/live", headers=has("position", "strip"))
    assert (answer.status_code, 'id="position"' in answer.text, 'id="strip"' in answer.text) == (
        200,
        True,
        True,
    )
