"""Notes, presenting and branching, through the studio's own requests."""

import json
import re

import pytest

from service.review import presentation
from service.store import keys
from tests.support.api import Table, ok
from tests.support.games import finished_game
from tests.support.studio import HTMX, stored, text_of, visitor

GAME = finished_game("mare-balticum", 3)
MARKUP = "<img src=x onerror=alert(1)>'\""


@pytest.fixture
def table(ctx, api):
    return stored(ctx, api, GAME)


def post(browser, path, status=204, **form):
    response = browser.post(path, data=form, headers=HTMX)
    text_of(response, status)
    return response


def page(browser, table, at=40):
    return text_of(browser.get(f"{table.path}/replay?at={at}"))


def test_markup_in_notes_and_names_stays_text(app, ctx, api):
    table, guest = stored(ctx, api, GAME, names=(MARKUP, "Bo", "Cy")), visitor(app)
    post(guest, f"{table.path}/notes", at=40, text=MARKUP, name=MARKUP, shapes="hel hel>riga", mark="!!")
    post(guest, f"{table.path}/stage", at=40, seat="0")
    shown = page(guest, table) + text_of(guest.get(f"{table.path}/what-if?at=40", headers=HTMX))
    assert "<img" not in shown
    assert shown.count("mark mark-note") == shown.count("mark-arrow mark-note") == 1
    assert json.loads(re.search(r"data-edit='([^']*)'", shown)[1])["text"] == MARKUP


def test_a_note_from_a_page_is_checked(app, api, table):
    guest, notes = visitor(app), f"{table.path}/notes"
    assert "Give your name" in post(guest, notes, 403, at=40, text="Hi").text
    for form, cause in [
        ({"name": " "}, "cannot be blank"),
        ({"shapes": "hel>atlantis"}, "not on this board"),
        ({"shapes": "hel " * 21}, "at most 20"),
        ({"text": "x" * 2001}, "limit is 2000"),
        ({"mark": "?!?"}, "mark"),
        ({"at": ""}, "whole number"),
    ]:
        assert cause in post(guest, notes, 400, **{"at": 40, "text": "Hi", "name": "Dea"} | form).text
    assert ok(api.get(f"{table.path}/annotations"))["annotations"] == []

    post(guest, f"{table.path}/guests", 403, closed=1)
    post(visitor(app, table.host_token), f"{table.path}/guests", closed=1)
    post(guest, notes, 403, at=40, text="Hi", name="Dea")
    assert "closed this table to guests" in page(guest, table)


def test_one_writes_only_as_ones_own_seats(app, ctx, api, table):
    players, browser = ctx.store.load(table.id).roster.players, visitor(app, *table.tokens[1:])
    for seq, player in enumerate(players, 2):
        post(browser, f"{table.path}/notes", at=seq, text="Hi", player=player.id)
    notes = ok(api.get(f"{table.path}/annotations"))["annotations"]
    assert [note["author"] for note in notes] == ["Bo", "Bo", "Cy"]


def test_private_notes_travel_with_the_private_link_and_no_further(app, table):
    laptop, phone, host = visitor(app), visitor(app), visitor(app, table.host_token)
    post(laptop, f"{table.path}/notes", at=40, text="Only mine", name="Dea", private="on")
    assert "Only mine" in page(laptop, table)
    assert "Only mine" not in page(host, table) + page(phone, table)

    link = post(laptop, "/private-link", 200).text
    post(phone, "/continue", secret=re.search(r"/continue#([\w.-]+)", link)[1])
    note = json.loads(re.search(r"data-edit='([^']*)'", page(phone, table))[1])
    post(phone, f"{table.path}/notes", note=note["note"], text="Still mine", private="on")
    assert "Still mine" in page(laptop, table)
    assert "Still mine" not in page(host, table)


def test_one_presents_at_a_time_and_the_host_can_end_it(app, ctx, api, table):
    ann, bo, host = (visitor(app, token) for token in (*table.tokens[:2], table.host_token))
    path = f"{table.path}/stage"
    shown = json.loads(post(ann, path, at=40, seat="all").headers["HX-Trigger"])["presenting"]
    post(bo, path, 409, at=9, seat="all")
    post(bo, f"{path}/end", 403)
    post(bo, f"{path}/show", stage=shown, at=9, seat="all")
    assert presentation.current_presentation(ctx, table.id).at == GAME.until(40).last.seq
    assert "Ann is presenting." in page(bo, table)
    assert 0 < ctx.redis.pttl(keys.table(table.id, "stage")) <= presentation.EXPIRY_MS

    post(host, f"{path}/end")
    post(ann, f"{path}/show", stage=shown, at=9, seat="1")
    assert presentation.current_presentation(ctx, table.id) is None
    running = api.table("blackrock-city", 2)
    post(visitor(app, running.tokens[0]), f"{running.path}/stage", 409, at=2, seat="0")


def test_friends_choose_their_seats_at_a_branch(app, ctx, api, table):
    ann, dea = visitor(app, table.tokens[0]), visitor(app)
    path = post(ann, f"{table.path}/branches", at=40, friends=1).headers["HX-Redirect"]
    branch, seats = Table(api, path.rpartition("/")[2]), f"{path}/seats"

    def free(person, seat, status=204):
        post(person, f"{path}/players/{ctx.store.load(branch.id).roster.players[seat].id}/free", status)

    assert table.id in text_of(ann.get(path))
    assert branch.id in page(ann, table)
    assert branch.id not in page(dea, table) + text_of(dea.get(table.path))

    post(ann, seats, seat=2, name="Me", nonce="a")
    post(dea, seats, 409, seat=2, name="Dea", nonce="d")
    post(dea, seats, 409, seat=3, name="Dea", nonce="d")
    free(dea, 2, 403)
    post(dea, f"{path}/bots", 403, seat=1, level="easy")
    post(dea, seats, seat=1, name="Dea", nonce="d")
    free(dea, 1)
    assert branch.view()["names"] == ["Red", "Yellow", "Me"]
    post(dea, seats, seat=0, name="Dea", nonce="e")
    post(ann, f"{path}/bots", seat=1, level="easy")

    assert branch.view()["names"] == ["Dea", "Bosun", "Me"]
    assert ctx.store.load(branch.id).table.nonces == ("e", "", "a")
    free(dea, 0, 409)
    for shown in (text_of(dea.get(path)), page(dea, branch, at=2)):
        assert "A branch." in shown
        assert table.id not in shown
        assert "Ann" not in shown


def test_closing_the_table_ends_a_guests_presentation_but_not_a_players(app, ctx, table):
    host = visitor(app, table.host_token)
    for browser, goes_on in [(visitor(app), False), (visitor(app, table.tokens[0]), True)]:
        post(host, f"{table.path}/guests")
        post(browser, f"{table.path}/stage", at=40, seat="all")
        post(host, f"{table.path}/guests", closed=1)
        assert bool(presentation.current_presentation(ctx, table.id)) == goes_on


def test_a_move_with_many_notes_shows_them_a_page_at_a_time(app, api, table):
    for number in range(23):
        ok(
            api.post(
                f"{table.path}/annotations", {"seq": 40, "text": f"www.example.org/{number}"}, table.tokens[0]
            ),
            201,
        )
    pages = [text_of(visitor(app).get(f"{table.path}/replay?at=40&notes_from={first}")) for first in (0, 20)]
    linked = [re.findall(r'note-text[^>]*><p><a href="https://www.example.org/(\d+)"', one) for one in pages]
    assert [len(some) for some in linked] == [20, 3]
    assert len({*linked[0], *linked[1]}) == 23
