import re
from datetime import date, datetime

import pytest
from msgspec.structs import replace

from events.people.caller import Caller
from events.people.state import People, Settings
from events.table.commands import Abandon
from service.audit import disputes
from service.library.records.importing import table_of
from service.ops.upkeep.rebuilding import rebuild
from service.play import commands
from service.store import keys
from tests.support.api import bearing, ok, refused
from tests.support.games import branch_of, finished_game
from tests.support.library import annotate, ended_table, foreign_record, guest, send
from tests.support.records import record_of


def found(club, token=None, **search):
    return [game["id"] for game in ok(club.get("/library", token, **search))["games"]]


def set_listed(table, token, listed):
    return table.api.http.put(f"{table.path}/listing", json={"listed": listed}, headers=bearing(token))


def listed_table(club, *names):
    table = ended_table(club, names or ("Ann", "Bo"))
    ok(set_listed(table, table.host_token, True))
    return table


def test_it_shows_listed_games_and_your_own_once_they_have_ended(club):
    public, private, running = listed_table(club), ended_table(club), club.table("blackrock-city", 2)
    ok(set_listed(running, running.host_token, True))
    assert found(club) == found(club, guest(club)) == found(club, running.tokens[0]) == [public.id]
    assert found(club, private.tokens[1]) == found(club, private.host_token) == [private.id, public.id]
    assert found(club, private.tokens[1], own=True) == [private.id]
    assert found(club, own=True) == []
    refused(club.get("/library", "made-up"), 401)
    assert private.id not in club.browser().get("/library").text
    assert private.id in club.browser(private, private.tokens[0]).get("/library").text

    running.play(choose=lambda legal, dice: {"type": "pass"})
    [newest, _] = ok(club.get("/library"))["games"]
    assert (newest["id"], newest["names"], newest["result"]) == (
        running.id,
        ["Ann", "Bo"],
        running.view()["result"],
    )


def test_any_player_can_unlist_a_game_but_only_the_host_can_list_it(club):
    table = listed_table(club)
    refused(set_listed(table, guest(club), False), 403)
    assert club.browser().post(f"/library/{table.id}/unlist").status_code == 403
    assert club.browser(table, table.tokens[1]).post(f"/library/{table.id}/unlist").status_code == 204
    assert found(club) == []
    refused(set_listed(table, table.tokens[1], True), 403)


def test_it_filters_by_game_player_and_notes(club):
    one, two = listed_table(club, "René Ødegård", "100%"), listed_table(club, "Irene", "Bo")
    sea = ok(send(club, foreign_record("mare-balticum", 3), guest(club), listed=True), 201)["id"]
    annotate(one, one.tokens[0], 3, "Mine", private=True)
    note = annotate(two, two.tokens[0], 3, "Ours")
    assert found(club, game="mare-balticum") == [sea]
    assert found(club, player=" RENE ") == [one.id, two.id]
    assert found(club, player="rené ød") == found(club, player="%") == [one.id]
    assert found(club, player="rene", notes=True, game="blackrock-city") == [two.id]
    assert found(club, one.tokens[0], notes=True) == [two.id]
    token_hash = Caller.holding(one.host_token).token_hashes[0]
    for no_name in ("listed", "blackrock", token_hash[:8], ".", "irene\tbo", "\nlisted\n"):
        assert found(club, player=no_name) == []
    club.http.delete(f"{two.path}/annotations/{note['id']}", headers=bearing(two.tokens[0]))
    assert found(club, notes=True) == []


def test_a_search_takes_plain_letters_and_several_names_and_puts_whole_ones_first(club, monkeypatch):
    monkeypatch.setattr("service.store.search.STRETCH", 2)
    pairs = ("Ann", "Bo"), ("Søren Ærø", "Ann-Marie"), ("Hanna", "Bob"), ("Łukasz", "王伟"), ("Hanna", "Cy")
    both, danes, partly, others, hanna = (listed_table(club, *names).id for names in pairs)
    for spelling in ("soren", "aero", "SØREN", "ærø soren"):
        assert found(club, player=spelling) == [danes]
    assert found(club, player="lukasz") == found(club, player="王") == [others]
    assert found(club, player="Ann") == [danes, both, hanna, partly]
    assert found(club, player="Ann Bo") == found(club, player="bo ann") == [both, partly]
    # The line is as the first release wrote it, so an older index needs no rebuilding.
    assert club.redis.hget(keys.LIBRARY_SEARCH, danes).decode().startswith("søren ærø\tann-marie\n")


def test_days_are_the_readers(club, monkeypatch):
    at = round(datetime.fromisoformat("2030-03-01 23:30Z").timestamp() * 1000)
    monkeypatch.setattr(club.ctx.clock, "now", lambda: at)
    table, second = listed_table(club), {"since": "2030-03-02", "until": "2030-03-02"}
    assert found(club, **second, zone="Europe/Copenhagen") == [table.id]
    assert found(club, **second, zone="America/Sao_Paulo") == []
    reader = club.browser()
    for zone, day, shown in (
        ("Europe/Copenhagen", "2030-03-02", "2 Mar 2030, 00:30 CET"),
        ("Asia/Calcutta", "2030-03-02", "2 Mar 2030, 05:00 IST"),
        ("America/Sao_Paulo", "2030-03-01", "1 Mar 2030, 20:30 UTC-03"),
    ):
        reader.set_cookie("timeglas-zone", zone)
        assert shown in reader.get("/library", query_string={"since": day, "until": day}).text
        report = reader.get(f"{table.path}/report")
        assert (day in report.headers["Content-Disposition"], f"{shown[0]} March 2030" in report.text) == (
            True,
            True,
        )
    reader.set_cookie("timeglas-zone", "Mars/Olympus")
    assert table.id in reader.get("/library").text


def test_a_date_takes_in_its_whole_day(club, monkeypatch):
    tables = []
    for moment in (
        "2030-03-01 23:59:59.999",
        "2030-03-02 00:00",
        "2030-03-02 23:59:59.999",
        "2030-03-03 00:00",
    ):
        at = round(datetime.fromisoformat(moment).timestamp() * 1000)
        monkeypatch.setattr(club.ctx.clock, "now", lambda at=at: at)
        tables.insert(0, listed_table(club).id)
    assert found(club, since="2030-03-02", until="2030-03-02") == tables[1:3]
    assert found(club, since="2030-03-03") == tables[:1]
    assert found(club, since=date.min, until=date.max) == tables
    assert found(club, since="2030-03-03", until="2030-03-01") == []


@pytest.mark.parametrize(
    "search",
    [
        {"since": "01/02/2030"},
        {"page": 0},
        {"page": 10**30},
        {"game": "chess"},
        {"zone": "Europe"},
        {"player": "x" * 41},
    ],
)
def test_a_bad_search_names_its_field(club, search):
    [field] = search
    assert field in refused(club.get("/library", **search), 400)["message"]
    assert club.browser().get("/library", query_string=search).status_code == 400


def test_pages_hold_every_game_once_and_keep_the_search(club, monkeypatch):
    monkeypatch.setattr("service.store.search.STRETCH", 7)
    kinds = (People("import", Settings(listed=listed)) for listed in (False, True))
    games = [table_of(club.ctx, foreign_record(), Caller(), kind)[0] for kind in kinds]
    for number in range(60):
        club.ctx.store.create(replace(games[number % 3 > 0], id=f"g{number:02}"))
    pages = [ok(club.get("/library", page=page)) for page in (1, 2, 3)]
    assert [(len(page["games"]), page["next_page"]) for page in pages] == [(20, 2), (20, None), (0, None)]
    assert sorted(game["id"] for page in pages for game in page["games"]) == [
        f"g{n:02}" for n in range(60) if n % 3
    ]
    shown = club.browser().get("/library?player=ann&game=").text
    assert re.search('rel="next" href="(.*?)"', shown)[1] == "/library?player=ann&amp;page=2"


def test_games_that_are_out_of_the_ordinary_are_marked(club):
    annulled, plain, abandoned = listed_table(club), listed_table(club), club.table("blackrock-city", 2)
    disputes.annul(club.ctx, annulled.id, Caller.holding(annulled.host_token), "Wrong seats")
    unplayed = club.open_table("blackrock-city", 2)
    for table in (abandoned, unplayed):
        ok(set_listed(table, table.host_token, True))
        commands.command(club.ctx, table.id, lambda stored: Abandon("idle"))
    branch = branch_of(finished_game("blackrock-city", 2), 5)
    record = record_of(branch.after(Abandon("agreed"), branch.last.at))
    imported = ok(send(club, record, guest(club), listed=True), 201)["id"]
    assert {game["id"]: game["marks"] for game in ok(club.get("/library"))["games"]} == {
        annulled.id: ["annulled"],
        plain.id: [],
        abandoned.id: ["abandoned"],
        imported: ["imported", "branch", "abandoned"],
    }
    marks = re.findall(r'game-mark \w+">(\w+)<', club.browser().get("/library").text)
    assert sorted(marks) == ["abandoned", "abandoned", "annulled", "branch", "imported"]
    for table in (abandoned, unplayed, annulled):
        assert club.browser().get(f"{table.path}/report").status_code == 200


def test_an_annulment_travels_with_the_record(club, other_club):
    table = ended_table(club)
    disputes.annul(club.ctx, table.id, Caller.holding(table.host_token), "Wrong seats")
    ok(send(other_club, ok(club.get(f"{table.path}/record")), guest(other_club), listed=True), 201)
    assert ok(other_club.get("/library"))["games"][0]["marks"] == ["imported", "annulled"]


def test_the_index_can_be_remade_from_the_tables(club):
    tables = listed_table(club), ended_table(club)
    before = ok(club.get("/library", tables[1].tokens[0]))
    club.redis.delete(*club.redis.keys(keys.index("*")))
    assert found(club) == []
    rebuild(club.ctx)
    assert ok(club.get("/library", tables[1].tokens[0])) == before
    assert len(before["games"]) == 2
