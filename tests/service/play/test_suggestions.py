"""Suggest a move: who may ask, what it is made from, and who learns of it."""

import json
import re
from html import unescape

import pytest

from events.bots import choose
from events.canonical import canonical
from service.play import suggestions
from tests.support.api import Table, bearing, ok, refused
from tests.support.games import random_game, started
from tests.support.live_pages import LivePage, element
from tests.support.seating import seated_by_pages
from tests.support.studio import stored, visitor
from tests.support.tournaments import Night, ready

PASS = {"type": "pass"}
ON_THE_BOARD = {"choose_harbour", "launch", "sail", "fish", "unload", "bid"}


def ask(table, seat, prompt=None):
    body = {"prompt": prompt or table.view(seat)["prompt"]}
    return table.api.post(f"{table.path}/suggestions", body, table.tokens[seat])


def allow(table, allowed=True, token=None):
    headers = bearing(token or table.host_token)
    return table.api.http.put(f"{table.path}/suggestions", json={"allowed": allowed}, headers=headers)


def told(table):
    return ok(table.api.get(f"{table.path}/suggestions"))


def at_the_tokens():
    game = random_game("mare-balticum", 3, {"contracts": True})
    return next(history for history in game if history.table.state.phase == "company")


def test_among_people_it_takes_the_hosts_word_and_the_log_says_when_that_changes(api, app):
    table = api.table("blackrock-city", 2)
    assert "not allowed" in refused(ask(table, 0), 403)["message"]
    assert 'id="suggest"' not in visitor(app, table.tokens[0]).get(f"{table.path}?seat=0").text
    refused(allow(table, token=table.tokens[0]), 403)

    assert ok(allow(table)) == {"allowed": True, "offered": True, "used": []}
    assert 'id="suggest"' in visitor(app, table.tokens[0]).get(f"{table.path}?seat=0").text
    assert ok(ask(table, 0))["move"] in table.view(0)["legal"]

    ok(allow(table, False))
    refused(ask(table, 0), 403)
    said = re.findall(r'"remark-[^"]*">(.*?)<', visitor(app).get(table.path).text)
    assert said == [
        "The host no longer allows suggestions.",
        "Ann asked for a suggestion.",
        "The host allows suggestions.",
    ]


def test_only_the_seat_that_is_deciding_can_ask(api):
    made = ok(api.post("/tables", {"game": "blackrock-city", "seats": 2, "suggestions": True}), 201)
    table = Table(api, made["id"], made["host_token"])
    table.sit("Ann")
    refused(ask(table, 0, "p1"), 409)
    table.sit("Bo")
    prompt = table.view(0)["prompt"]
    for token in (None, table.host_token):
        refused(api.post(f"{table.path}/suggestions", {"prompt": prompt}, token), 403)
    refused(ask(table, 1), 409)
    assert refused(ask(table, 0, "p1"), 409)["code"] == "stale_prompt"
    table.play(choose=lambda legal, dice: PASS)
    refused(ask(table, 0, prompt), 409)
    refused(allow(table, False), 409)
    assert told(table)["used"] == []


def test_someone_who_plays_only_bots_needs_no_leave(api):
    table = api.open_table("blackrock-city", 2)
    table.sit("Ann")
    ok(api.post(f"{table.path}/seats", {"bot": "easy"}, table.host_token), 201)
    assert told(table) == {"allowed": False, "offered": True, "used": []}
    ok(ask(table, 0))


@pytest.mark.parametrize("allowed", [False, True])
def test_in_a_tournament_the_organiser_decides_even_for_a_game_against_bots(api, allowed):
    new = {"name": "Club night", "game": "blackrock-city", "table_size": 2, "suggestions": allowed}
    made = ok(api.post("/tournaments", new), 201)
    night = Night(api, made["id"], made["host_token"])
    night.join("Ann"), night.join("Bo")
    table = ready(night.seat()[0], [0])
    ok(api.post(f"{table.path}/start", token=night.host_token))
    assert table.view()["bots"] == [None, "easy"]
    refused(allow(table, token=table.tokens[0]), 403)
    assert ask(table, 0).status_code == (200 if allowed else 403)


def test_the_form_allows_them_and_a_rematch_keeps_that(app, api):
    table, (ann, bo) = seated_by_pages(app, api, "blackrock-city", 2, suggestions="on")
    whose = f"{table.path}/suggestion?player={table.roster.players[0].id}"
    prompt = re.search(r'id="suggest" name="prompt" value="(\w+)"', ann.read(f"{table.path}?seat=0"))[1]
    bo.post(whose, 403, prompt=prompt)
    ann.post(whose, prompt=prompt)
    bo.post(f"{table.path}/suggestions", 403)
    for seat, person in enumerate((ann, bo)):
        person.post(f"{table.player(seat)}/abandon")
    assert told(table.at(bo.post(f"{table.path}/rematch")))["allowed"]


def test_asking_again_changes_nothing_and_asking_never_touches_the_chain(api, ctx):
    table = api.table("blackrock-city", 2)
    ok(allow(table))
    before = table.view(0)
    first, *again = [ok(ask(table, 0))["move"] for _ in range(8)]
    assert again == [first] * 7
    assert [(use.pop("at") > 0, use) for use in told(table)["used"]] == [
        (True, {"seat": 0, "after": before["seq"]})
    ]
    after = table.view(0)
    assert after["receipt"].pop("people") != before["receipt"].pop("people"), "asking is a people's event"
    assert after | {"now": 0} == before | {"now": 0}
    table.move(0, first, prompt=before["prompt"])
    facts = [type(entry.fact).__name__ for entry in ctx.store.load(table.id).roster.entries]
    assert facts.count("SuggestionGiven") == 1


def test_the_bot_is_given_only_what_the_api_shows_that_seat(api, ctx, monkeypatch):
    table, given = stored(ctx, api, at_the_tokens(), suggestions=True), []

    def watched(level, view, log, *rest):
        given.append((level, view["state"], list(log)))
        return choose(level, view, log, *rest)

    monkeypatch.setattr(suggestions, "choose", watched)
    ok(ask(table, 1))
    assert json.loads(canonical(given)) == [["easy", table.view(1)["state"], table.events(1)]]
    assert [captain["contract"] is None for captain in given[0][1]["captains"]] == [True, False, True]


def test_its_player_sees_it_and_the_others_only_that_it_was_asked_for(remote):
    table = remote.table("mare-balticum", 3, contracts=True)
    ok(allow(table))
    seat, rival, *_ = table.play(until=lambda view: view["state"]["phase"] == "company")["waiting_for"]
    own, others = LivePage(table, seat), [LivePage(table, rival), LivePage(table)]
    boards = [element(page.catch_up(), "b-board") for page in others]

    move = ok(ask(table, seat))["move"]

    own.must_equal(own.catch_up())
    assert canonical(move).decode() in unescape(element(own.page, "suggestion"))
    for page, board in zip(others, boards, strict=True):
        page.must_equal(page.catch_up())
        assert "asked for a suggestion" in element(page.page, "log-lines")
        assert "asked for a suggestion" in element(page.page, "latest")
        assert 'id="suggestion"' not in "".join(page.received)
        assert element(page.page, "b-board") == board

    # It outlasts a rival's token, but not its own decision.
    table.move(rival, table.view(rival)["legal"][0])
    assert 'id="suggestion"' in own.catch_up()
    table.move(seat, move)
    own.must_equal(own.catch_up())
    assert 'id="suggestion"' not in own.page


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_every_suggestion_is_a_legal_move_that_a_page_can_show(api, app, ctx, game):
    table, kinds = stored(ctx, api, started(game, 3), suggestions=True), set()
    for _ in range(45):
        if not (waiting := table.view()["waiting_for"]):
            break
        view = table.view(waiting[0])
        move = ok(ask(table, view["seat"], view["prompt"]))["move"]
        assert move in view["legal"]
        if move["type"] not in kinds:
            page = visitor(app, table.tokens[view["seat"]]).get(f"{table.path}?seat={view['seat']}").text
            assert "Suggestion: " in page
            assert ('class="mark ' in page) == (move["type"] in ON_THE_BOARD)
        kinds.add(move["type"])
        table.move(view["seat"], move, prompt=view["prompt"])
    assert kinds & ON_THE_BOARD
