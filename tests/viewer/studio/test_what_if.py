"""Variations, through the studio's own requests."""

import json
import re

import pytest

from service.review import presentation
from tests.support.api import ok
from tests.support.games import eventful_game, finished_game
from tests.support.studio import HTMX, stored, text_of, visitor

GAME = finished_game("blackrock-city", 3, seed=3)
DEAL = GAME.until(2).last.seq
START = {"at": DEAL, "line": ""}


def bid(number):
    return {"type": "bid", "healthy": number, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


@pytest.fixture
def table(ctx, api):
    return stored(ctx, api, GAME)


@pytest.fixture
def ann(app, table):
    return visitor(app, table.tokens[0])


def post(browser, table, path, status=204, **form):
    response = browser.post(f"{table.path}/{path}", data=form, headers=HTMX)
    text_of(response, status)
    return response


def went(response):
    return json.loads(response.headers["HX-Trigger"])["went"]


def play(browser, table, place, mover, move, **more):
    return went(post(browser, table, "variation-moves", **place, mover=mover, move=json.dumps(move), **more))


def page(browser, table, place, **more):
    return text_of(browser.get(f"{table.path}/replay", query_string=place | more))


def lines(table, token=None):
    return ok(table.api.get(f"{table.path}/variations", token))["variations"]


def share(browser, table, **more):
    """Ann's newest variation."""
    line = lines(table, table.tokens[0])[-1]
    post(browser, table, f"variations/{line['id']}/share", begun_from=line["version"], **more)


def listed(markup):
    """Each row of a variation: its depth and its words."""
    return re.findall(r'class="aside depth-(\d)".*?class="move-text">([^<]*\.)', markup, re.S)


def test_moves_begin_extend_and_fork_a_line_and_a_repeat_adds_nothing(app, table, ann):
    first = play(ann, table, START, 0, bid(1))
    assert lines(table) == []
    share(ann, table)
    second = play(ann, table, first, 1, bid(2))
    play(ann, table, second, 2, bid(3))
    assert (play(ann, table, START, 0, bid(1)), play(ann, table, first, 1, bid(2))) == (first, second)
    play(dea := visitor(app), table, first, 1, bid(4), name="Dea")

    assert [(line["author"], len(line["moves"])) for line in lines(table)] == [("Ann", 3)]
    assert listed(page(dea, table, second)) == [
        ("1", "Ann bids 1 healthy."),
        ("1", "Bo bids 2 healthy."),
        ("2", "Bo bids 4 healthy."),
        ("1", "Cy bids 3 healthy."),
    ]
    by_id = page(ann, table, {"line": lines(table)[0]["id"]})
    assert f'id="line" value="{first["line"]}"' in by_id
    assert "BC-4" in post(ann, table, "variation-moves", 422, **first, mover=1, move=json.dumps(bid(1))).text


def test_the_games_own_move_only_steps_on(table, ann):
    step = GAME.steps()[2]
    assert play(ann, table, START, step[0].seat, step[0].data["move"]) == {"at": step[-1].seq, "line": ""}
    assert lines(table) == []


def test_taking_back_keeps_the_notes_and_cannot_be_repeated(table, ann):
    first = play(ann, table, START, 0, bid(1))
    second = play(ann, table, first, 1, bid(2))
    post(ann, table, "notes", **second, text="Too timid", mark="??", shapes="tin-cup")
    share(ann, table, with_notes="on")
    assert 'hx-confirm="This takes back a move that has a note.' in page(ann, table, second)
    assert "Too timid" not in re.search(r'<ul id="notes">.*?</ul>', page(ann, table, START), re.S)[0]
    version = lines(table)[0]["version"]
    assert went(post(ann, table, "variation-moves/take-back", **second, begun_from=version)) == first
    post(ann, table, "variation-moves/take-back", 409, **first, begun_from=version)

    shown = page(ann, table, second)
    assert f'data-gone="{second["line"]}"' in shown
    assert re.search(r"its variation is gone.*Too timid", shown, re.S)
    assert 'class="glyph"' not in shown
    draft = json.loads(re.search(r"data-edit='([^']*)'", shown)[1])
    post(ann, table, "notes", **{name: one for name, one in draft.items() if one} | {"text": "Timid"})
    assert play(ann, table, first, 1, bid(2)) == second
    (note,) = lines(table)[0]["annotations"]
    assert (note["text"], note["mark"], note["rings"]) == ("Timid", "??", ["tin-cup"])


def test_a_private_line_is_in_nobody_elses_page_or_presentation(app, ctx, table, ann):
    shared = play(ann, table, START, 0, bid(1))
    play(ann, table, shared, 1, bid(4))
    share(ann, table)
    private = play(ann, table, shared, 1, bid(2))
    further = play(ann, table, private, 2, bid(3))
    post(ann, table, "notes", **further, text="My secret plan")
    assert [len(line["moves"]) for line in lines(table)] == [2]

    unshared = play(ann, table, START, 0, bid(5))
    seen = page(visitor(app, table.host_token), table, further)
    assert (len(listed(seen)), "My secret plan" in seen) == (2, False)
    for place, line in [(shared, shared["line"]), (further, shared["line"]), (unshared, "")]:
        post(ann, table, "stage", **place, seat="all")
        assert presentation.current_presentation(ctx, table.id).line == line


def test_sharing_a_line_shares_its_notes_only_when_asked(table, ann):
    for number, more in [(1, {}), (5, {"with_notes": "on"})]:
        post(ann, table, "notes", **play(ann, table, START, 0, bid(number)), text="Why")
        share(ann, table, **more)
    assert [len(line["annotations"]) for line in lines(table)] == [0, 1]


def test_a_guest_at_a_listed_game_is_not_offered_what_they_may_not_do(app, table):
    post(visitor(app, table.host_token), table, "listing", listed="1")
    guest = visitor(app)
    shown = page(guest, table, play(guest, table, START, 0, bid(1), name="Dea"))
    details = text_of(guest.get(re.search(r'id="edit-variation" hx-get="(.*?)"', shown)[1], headers=HTMX))
    assert ('id="only-privately"' in shown, "only privately" in details, "/share" in details) == (
        True,
        True,
        False,
    )
    assert "Let guests share notes" in page(visitor(app, table.host_token), table, START)


def test_a_branch_begins_at_the_position_on_the_screen(ctx, table, ann):
    place = play(ann, table, play(ann, table, START, 0, bid(1)), 1, bid(5))
    offer = text_of(ann.get(f"{table.path}/what-if", query_string=place, headers=HTMX))
    assert f'name="line" value="{place["line"]}" checked' in offer
    branch = ctx.store.load(post(ann, table, "branches", **place).headers["HX-Redirect"].rpartition("/")[2])
    gangs = branch.table.branch["gangs"]
    assert [gang["bid"] and gang["bid"]["healthy"] for gang in gangs] == [1, 5, None]


def test_an_older_dialog_neither_overwrites_a_title_nor_shares_the_line(table, ann):
    play(ann, table, START, 0, bid(1))
    (line,) = lines(table, table.tokens[0])
    path, begun = f"variations/{line['id']}", line["version"]
    post(ann, table, path, title="<b>Newer", begun_from=begun)
    again = post(ann, table, f"{path}/share", 200, title="Older", begun_from=begun).text
    assert all(part in again for part in ("&lt;b&gt;Newer", 'value="Older"', "Only you can see it."))
    assert (lines(table), "<b>Newer" in page(ann, table, START)) == ([], False)


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_the_bot_answers_for_a_seat_that_a_bot_or_the_clock_once_had(app, ctx, api, game, monkeypatch):
    history = eventful_game(game, 3, {"turn_seconds": 2}, seed=1)
    table = stored(ctx, api, history)
    browser, step = visitor(app, table.tokens[0]), history.steps()[len(history.positions) // 2]
    place, numbers = {"at": step[-1].seq, "line": ""}, []
    for _ in range(4):
        shown = page(browser, table, place, what_if="on", seat="none")
        assert re.search("data-(move|pick)=", shown)
        numbers.append(int(re.search(r'data-number="(\d+)"', shown)[1]))
        mover = re.search(r'id="mover"(?: name="mover" value="(\d)"|.*?value="(\d)" selected)', shown, re.S)
        place = went(post(browser, table, "variation-moves/bot", **place, mover=mover[1] or mover[2]))
    assert numbers == sorted(set(numbers))


def test_a_running_games_replay_takes_no_moves(app, api):
    table = api.table("mare-balticum", 3)
    browser, place = visitor(app, table.tokens[0]), {"at": table.view()["seq"], "line": ""}
    shown = page(browser, table, place, what_if="on", mover=1)
    assert ("data-move=" in shown, 'id="variation"' in shown) == (False, False)
    post(browser, table, "variation-moves/bot", 403, **place, mover=0)
    post(browser, table, "variation-moves", 403, **place, mover=0, move=json.dumps(table.view(0)["legal"][0]))
