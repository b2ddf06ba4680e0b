import json
import re

import pytest
from flask import render_template_string

from tests.support.disputes import (
    HOURGLASS,
    bid,
    dispute,
    disputes,
    late_bid,
    pass_to_the_end,
    refusals,
    rule,
    visitor,
    words,
)
from viewer.audit import every_case

HTMX = {"HX-Request": "true"}


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 2)


def test_a_late_click_is_told_by_how_much_and_where_to_dispute_it(app, table, skip_time):
    ann = visitor(app, table, table.tokens[0])
    deadline, prompt = table.move(1, HOURGLASS)["deadlines"]["hourglass"], table.view(0)["prompt"]
    skip_time(deadline + 212)
    form = {"move": json.dumps(bid(2)), "prompt": prompt, "clicked_at": deadline - 40}

    notice = ann.post(f"{table.path}/moves?seat=0", data=form, headers=HTMX)

    assert notice.status_code == 409
    assert "arrived 212 ms after the deadline" in notice.text
    evidence = words(ann.get(re.search(r'href="(.*?)"', notice.text)[1].replace("&amp;", "&")))
    for part in [
        "−15,000 ms Bo turns the hourglass.",
        "−40 ms Ann clicks, according to their own browser.",
        "+212 ms A move by Ann reaches the server.",
        "Bid 2: 2 healthy",
        "BC-13",
        "BC-14",
        "House rule",
        "This is what Ann could see.",
        "What Ann could have done (22)",
        "Send the dispute",
    ]:
        assert part in evidence
    assert disputes(table) == [], "looking discloses nothing"


def test_a_move_that_the_rules_refused_is_shown_on_the_board_that_it_met(app, table):
    table.move(0, bid(2))
    table.send(1, bid(2))
    case = dispute(table, 1, refusal=refusals(table, 1)[0]["id"])

    page = words(app.test_client().get(f"{table.path}/disputes/{case['id']}"))

    assert "The move by Bo was refused under rule BC-4." in page
    assert "Another gang has bid 2 in this round" in page
    assert "When the move arrived" in page
    assert "What Bo could have done" in page


@pytest.mark.parametrize("game", ["blackrock-city", "mare-balticum"])
def test_every_kind_of_step_can_be_examined(api, app, game):
    table = api.table(game, 3, turn_seconds=600)
    table.play(until=lambda view: view["seq"] > 150)
    firsts = {event["step"]: event for event in reversed(table.events())}
    kinds = {event["type"]: event["seq"] for event in firsts.values()}
    bo = visitor(app, table, table.tokens[1])
    assert len(kinds) >= 5

    for seq in kinds.values():
        assert "finding-sound" in bo.get(f"{table.path}/disputes/new?seq={seq}").text


@pytest.mark.parametrize(
    ("path", "status"),
    [("new", 400), ("new?seq=999", 400), ("new?seq=x", 400), ("new?refusal=x", 404), ("nothing", 404)],
)
def test_a_wrong_address_says_so(app, table, path, status):
    assert visitor(app, table, table.tokens[0]).get(f"{table.path}/disputes/{path}").status_code == status


def test_words_and_names_stay_text(api, app):
    markup = '<img src=x onerror="1">'
    table = api.table("blackrock-city", 2, names=[markup, "Bo"])
    case, host = dispute(table, 0, 2, markup), visitor(app, table, table.host_token, table.tokens[0])
    address = f"{table.path}/disputes/{case['id']}"
    host.post(f"{address}/statements?seat=0", data={"text": markup})
    host.post(f"{address}/ruling", data={"decision": "uphold", "reason": markup})

    for path in (address, f"{table.path}/audit", f"{table.path}/replay?at=2"):
        page = host.get(path)
        assert markup in words(page)
        assert "<img" not in page.text


def test_the_table_and_the_replay_lead_to_a_dispute(app, table):
    case, spectator = dispute(table, 0, 2), app.test_client()
    address = f"{table.path}/disputes/{case['id']}"

    assert "1 dispute is waiting for a ruling." in words(spectator.get(table.path))
    assert spectator.get(f"{table.path}/disputes").location == address
    assert address in spectator.get(f"{table.path}/replay?at=2").text
    rule(table, case)
    assert "is waiting for a ruling" not in words(spectator.get(table.path))
    assert spectator.get(f"{table.path}/disputes?seq=2").location == address


def test_an_annulled_game_is_labelled(app, table):
    pass_to_the_end(table)

    visitor(app, table, table.host_token).post(f"{table.path}/annulment", data={"reason": "Collusion."})

    for path in ("", "/audit", f"/disputes/{disputes(table)[0]['id']}"):
        assert "The game is annulled." in words(app.test_client().get(table.path + path))


def test_a_dispute_is_printed_without_names_or_words(api, app, ctx, skip_time):
    table = api.table("blackrock-city", 2, names=["Annika", "Bodil"])
    rule(table, dispute(table, 0, late_bid(table, skip_time)[1], "Bodil knows why."))
    pass_to_the_end(table)
    source = '{% from "disputes/case.html" import case %}{{ case(*heard, words=false) }}'

    with app.test_request_context():
        (heard,) = every_case(ctx, ctx.store.load(table.id), ["Red", "Yellow"])
        printed = render_template_string(source, heard=heard)

    assert "The move by Red arrived 212 ms after the deadline." in printed
    assert "The host upheld the dispute." in printed
    assert not re.search("Annika|Bodil|network|<(a|button|form) ", printed)


def test_a_finding_is_told_in_danish(app, table, skip_time):
    case = dispute(table, 0, late_bid(table, skip_time)[1])

    page = app.test_client().get(f"{table.path}/disputes/{case['id']}", headers={"Accept-Language": "da"})

    assert "Trækket fra Ann nåede frem 212 ms efter fristen." in words(page)
