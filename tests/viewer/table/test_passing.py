"""A device that is passed round is only the player who last said "I am …", whatever it asks for."""

import json
import random

import pytest

from tests.browser.mare_balticum_clicks import hasty_move
from tests.support.live_pages import has
from tests.support.seating import Browser, PagesTable, secret_in
from viewer.table.routes.passing import SAME_HANDS_COOKIE

CONTRACT = 'class="mb-contract'


@pytest.fixture
def table(api, ctx):
    table = api.table("mare-balticum", 3, contracts=True)
    return PagesTable(api, table.id, table.host_token, table.tokens, ctx.store)


@pytest.fixture
def phone(app, table):
    """Ann and Bo share it, and Cy plays elsewhere."""
    phone = Browser(app)
    for token in table.tokens[:2]:
        phone.post(f"{table.path}/claim", secret=token)
    phone.post(f"{table.path}/passing")
    return phone


def i_am(phone, table, seat, status=204):
    phone.post(f"{table.path}/passing/holder", status, holder=table.roster.players[seat].id)


def follow(phone, table, page=""):
    """By a link on one of the table's own pages."""
    phone.client.set_cookie(SAME_HANDS_COOKIE, table.id)
    html = phone.read(table.path + page)
    phone.client.delete_cookie(SAME_HANDS_COOKIE)
    return html


def shown(phone, table):
    """The seats whose secrets the device can get at."""
    return [
        seat for seat in range(3) if phone.client.get(f"{table.path}/replay?seat={seat}").status_code == 200
    ]


def test_it_is_a_spectator_until_someone_says_who_they_are(phone, table):
    ann = table.roster.players[0].id
    for page in ("", "?seat=0", f"?player={ann}", "?seat=1&pass=1", "/replay", "/replay?seat=0"):
        assert CONTRACT not in phone.read(table.path + page)
    move = {"move": json.dumps(table.view(0)["legal"][0]), "prompt": table.view(0)["prompt"]}
    for action, form in (("moves", move), ("chat", {"text": "Hello"}), (f"players/{ann}/resign", {})):
        phone.post(f"{table.path}/{action}?player={ann}", 403, **form)
    phone.post(f"{table.player(0)}/link", 403)
    i_am(phone, table, 2, 403)
    i_am(phone, table, 0)
    assert shown(phone, table) == [0]
    assert CONTRACT in follow(phone, table)


@pytest.mark.parametrize("page", ["", "?seat=0", "?seat=1", "/replay", "/replay?seat=1", "/audit", "/claim"])
def test_a_page_that_is_opened_from_outside_the_table_covers_it(phone, table, page):
    i_am(phone, table, 1)
    covered = phone.read(table.path + page)
    assert (CONTRACT in covered, 'id="i-am-1"' in covered, "Not allowed" in covered) == (False, True, False)
    assert shown(phone, table) == []


def test_it_covers_itself_after_every_decision_and_not_within_one(phone, table):
    covered, dice = 0, random.Random(1)
    while table.view()["state"]["time_tiles"] < 1 or table.view()["state"]["phase"] == "company":
        before = table.view()
        seat = before["waiting_for"][0]
        if seat < 2 and shown(phone, table) != [seat]:
            assert shown(phone, table) == []
            i_am(phone, table, seat)
        table.move(seat, hasty_move(table.view(seat), dice))
        begun = any(e["type"] in ("TurnBegan", "CompanyCalled") for e in table.events(after=before["seq"]))
        goes_on = seat < 2 and not begun and seat in table.view()["waiting_for"]
        assert shown(phone, table) == ([seat] if goes_on else [])
        covered += seat < 2 and not goes_on
    assert covered >= 4


def test_one_who_only_looks_has_it_until_they_cover_it_or_one_of_its_players_is_asked(phone, table):
    table.play(until=lambda view: view["waiting_for"] == [2] and view["state"]["phase"] != "harbour")
    i_am(phone, table, 1)
    phone.post(f"{table.path}/chat?player={table.roster.players[1].id}", text="Hurry up, Cy")
    phone.post(f"{table.path}/passing/holder")
    assert shown(phone, table) == []
    i_am(phone, table, 1)
    assert shown(phone, table) == [1]
    table.play(until=lambda view: 0 in view["waiting_for"])
    assert shown(phone, table) == []


def test_a_page_left_open_by_one_player_never_acts_as_the_next(phone, table):
    ann = table.roster.players[0].id
    i_am(phone, table, 1)
    phone.post(f"{table.path}/chat?player={ann}", 403, text="Hello")
    assert 'data-seats="1"' in phone.client.get(f"{table.path}/live", headers=has("device-seats")).text


def test_a_players_notes_are_covered_with_their_seat(phone, table):
    i_am(phone, table, 0)
    phone.post(f"{table.path}/notes", at=2, text="I need herring", player=table.roster.players[0].id)
    assert "I need herring" in follow(phone, table, "/replay?at=2")
    i_am(phone, table, 1)
    assert "I need herring" not in follow(phone, table, "/replay?at=2")


def test_its_private_link_opens_covered_and_each_device_has_its_own_holder(app, phone, table):
    laptop = Browser(app)
    i_am(phone, table, 1)
    laptop.post("/continue", secret=secret_in(phone.post("/private-link", 200)))
    assert CONTRACT not in laptop.read(f"{table.path}?seat=0")
    assert (shown(phone, table), shown(laptop, table)) == ([1], [])
    i_am(laptop, table, 0)
    assert (shown(phone, table), shown(laptop, table)) == ([1], [0])
    laptop.post(f"{table.path}/passing/stop")
    assert shown(laptop, table) == [0, 1]


def test_other_devices_and_tables_are_left_as_they_were(app, api, phone, table):
    laptop, other = Browser(app), api.table("mare-balticum", 3, contracts=True)
    for seat in (0, 1):
        laptop.post(f"{table.path}/claim", secret=table.tokens[seat])
        phone.post(f"{other.path}/claim", secret=other.tokens[seat])
    assert (shown(phone, table), shown(laptop, table), shown(phone, other)) == ([], [0, 1], [0, 1])
    phone.post(f"{table.path}/passing/stop")
    assert shown(phone, table) == [0, 1]


def test_an_old_address_with_pass_starts_the_passing(phone, table):
    phone.post(f"{table.path}/passing/stop")
    assert phone.client.get(f"{table.path}?seat=0&pass=1").location == table.path
    assert shown(phone, table) == []
