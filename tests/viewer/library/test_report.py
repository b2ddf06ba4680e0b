import io
import re
from html.parser import HTMLParser

import pytest

from events.people.caller import Caller
from service.audit import disputes
from tests.support.api import ok
from tests.support.disputes import rule_as
from tests.support.library import annotate, ended_table, foreign_record, guest, send

MARKUP = "<img src=x onerror=f()>\"'</title>{{7*7}}"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def report(club, table_id, **query):
    answer = club.browser().get(f"/tables/{table_id}/report", query_string=query)
    assert answer.status_code == 200, answer.text
    assert re.fullmatch(r"attachment; filename=[a-z0-9-]+\.html", answer.headers["Content-Disposition"])
    return answer.text


def dispute(club, table, reason, ruling=None):
    ok(club.post(f"{table.path}/disputes", {"seq": 5, "reason": reason}, table.tokens[1]), 201)
    if ruling:
        case = disputes.cases(club.ctx, club.ctx.store.load(table.id))[-1]
        rule_as(club.ctx, table.id, Caller.holding(table.host_token), case.dispute.id, "rejected", ruling)


def test_it_has_the_result_each_annotated_board_and_the_ruled_disputes(club):
    table = ended_table(club)
    annotate(table, table.tokens[0], 5, "Bold", mark="!?", arrows=[["blackrock", "tin-cup"]])
    annotate(table, guest(club, "Gus"), 6, "Same move", rings=["red-mesa"])
    annotate(table, table.tokens[1], 1, "At the start")
    annotate(table, table.tokens[0], 9, "My secret", private=True)
    dispute(club, table, "Settled quarrel", "Fair enough")
    dispute(club, table, "Open quarrel")
    html = report(club, table.id, title="Club night")
    assert re.findall(r"<h[12]>(?:<bdi>)?([^<]+)", html) == [
        "Club night",
        f"Ann wins with {table.view()['result']['scores'][0]} points.".replace(" 1 points", " 1 point"),
        "The start",
        "Move 1, in round 1",
        "The final position",
    ]
    assert (html.count('class="game-board"'), html.count('class="mark ')) == (3, 2)
    assert all(
        words in html for words in ("Bold", "!?", "Gus", "Same move", "Settled quarrel", "Fair enough")
    )
    assert not any(words in html for words in ("My secret", "Open quarrel", table.id))
    assert "Settled quarrel" not in report(club, table.id, disputes="off")


@pytest.mark.parametrize(("game", "seats"), [("blackrock-city", 2), ("mare-balticum", 3)])
def test_it_needs_nothing_but_itself(club, game, seats):
    record = foreign_record(game, seats, annotations=[{"seq": seq, "text": "Look"} for seq in (9, 30)])
    html = report(club, ok(send(club, record, guest(club)), 201)["id"])
    page = Page(html)
    ids = [value for name, value in page.attributes if name == "id"]
    targets = [value for name, value in page.attributes if name in ("href", "src")]
    assert len(ids) == len(set(ids))
    assert {*targets, *re.findall(r"""url\(["']?([^"')]+)""", html)} <= {f"#{id}" for id in ids}
    assert not page.tags & {"link", "form"}
    assert "default-src 'none'" in html
    assert "@import" not in html
    assert record["public_key"] in html


def test_it_can_leave_every_name_out(club):
    table = ended_table(club, ("Zelda Quist", "Ørjan"))
    annotate(
        table, table.tokens[0], 5, "ØRJAN saw it, but Zelda's bid and Ørjans pass beat Wendel, not Zeldanian"
    )
    annotate(table, guest(club, "Wendel"), 5, "Zelda Quist!")
    dispute(club, table, "Quist was slow", "No, Ørjan")
    html = report(club, table.id, names="off", title="Zelda v Ørjan")
    assert not re.search(r"zelda\b|quist|ørjan|wendel", html, re.IGNORECASE)
    text = Page(html).text
    assert "Player 2 saw it, but Player 1's bid and Player 2s pass beat Guest 1, not Zeldanian" in text
    assert all(
        words in text for words in ("Player 1 v Player 2", "Player 1 wins", "— Guest 1", "No, Player 2")
    )


def test_markup_stays_text_in_the_report_the_library_and_the_dialogs(club):
    table = ended_table(club, (MARKUP, "Bo"))
    annotate(table, guest(club, MARKUP), 5, f"</style>{MARKUP}")
    dispute(club, table, MARKUP, MARKUP)
    host = club.browser(table, table.host_token)
    record = host.get(f"{table.path}/record")
    assert "img" not in str(record.headers)
    pages = [
        report(club, table.id, title=MARKUP),
        host.get("/library", query_string={"player": MARKUP}).text,
        host.get(f"{table.path}/names").text,
        host.post("/library/import", data={"record": (io.BytesIO(record.data), MARKUP)}).text,
    ]
    for page in map(Page, pages):
        assert "img" not in page.tags
        assert "onerror" not in dict(page.attributes)
        assert MARKUP in page.text
    assert "img" not in Page(report(club, table.id, title=MARKUP, names="off")).tags


def test_it_waits_for_the_end_and_refuses_what_it_cannot_do(club):
    running, ended = club.table("blackrock-city", 2), ended_table(club)
    assert club.browser(running, running.host_token).get(f"{running.path}/report").status_code == 403
    for query in ({"title": "x" * 121}, {"title": "two\r\nlines"}, {"names": "no"}):
        assert club.browser().get(f"{ended.path}/report", query_string=query).status_code == 400
