import base64
import json
import re
import zlib

from events.bots.analysis import Judgement
from events.canonical import canonical
from service.store import keys
from tests.support.api import ok
from tests.support.games import finished_game
from tests.support.library import annotate, annotate_line, bid, ended_table, foreign_record, guest, send, vary
from tests.support.long_games import long_record
from viewer.library.report.boards import PRINTED

PASS = {"type": "pass"}


def lesson(club, table_id, **query):
    return club.browser().get(f"/tables/{table_id}/report", query_string=query).text


def unprinted(html):
    return json.loads(zlib.decompress(base64.b64decode(re.search(r'data-packed="(.*?)"', html)[1])))


def labels(html):
    return re.findall(r'data-label="(.*?)"', html)


def test_a_question_comes_before_its_move_and_variations_after_it(club):
    table = ended_table(club)
    annotate(table, table.tokens[0], 6, "See https://example.org/bids.", question=True)
    line = vary(table, table.tokens[1], 2, "Lower", [(0, bid(1)), (1, bid(3))])
    vary(table, table.tokens[1], 2, "Or pass", [(0, bid(1)), (1, PASS)])
    annotate_line(table, table.tokens[1], line, 2, "Outbid", question=True)
    annotate_line(table, table.tokens[1], line, 1, "My secret", private=True)
    hidden = {"seq": 2, "title": "My secret", "moves": [{"seat": 0, "move": PASS}], "private": True}
    ok(club.post(f"{table.path}/variations", hidden, table.tokens[0]), 201)
    html = lesson(club, table.id)
    assert labels(html) == [
        "The result",
        "Move 1, in round 1: What would you play?",
        "Move 1, in round 1",
        "· Lower",
        "· Move 1, in round 1",
        "· Move 2, in round 1: What would you play?",
        "· Move 2, in round 1",
        "· · Or pass",
        "· · Move 2, in round 1",
        "The final position",
    ]
    assert '<a href="https://example.org/bids"' in html
    assert "Instead of move 2 in “Lower”." in html
    assert "My secret" not in html
    assert list(unprinted(html)) == ["4"]


def test_the_author_chooses_turning_points(club):
    table = ended_table(club)
    point = Judgement(6, 0, bid(2), bid(4), 3.2, 1.0)
    club.redis.hset(keys.analysis(table.id), "turning_points", canonical([point]))
    assert "turning point" not in lesson(club, table.id)
    html = lesson(club, table.id, turning_points="on")
    assert "it cost Ann about 3 points" in html
    assert re.search(r"The bot prefers: Bid 4", html)


def test_forty_positions_of_the_largest_board_are_under_a_megabyte(club):
    moves = [event.seq for event in finished_game("mare-balticum", 5).events if "move" in event.data]
    notes = [
        {"seq": seq, "text": "Visby. " * 100, "question": True} for seq in moves[:: len(moves) // 40][:40]
    ]
    html = lesson(
        club, ok(send(club, foreign_record("mare-balticum", 5, annotations=notes), guest(club)), 201)["id"]
    )
    assert (html.count('class="game-board"'), len(unprinted(html))) == (41, 40)
    assert len(html.encode()) < 1_000_000


def test_a_thousand_notes_keep_their_words_but_not_their_boards(club):
    html = lesson(club, ok(send(club, long_record(2000, notes=1000), guest(club)), 201)["id"])
    assert (html.count('class="report-note"'), html.count('class="game-board"')) == (1000, PRINTED)
    assert "printed without a board" in html
    assert len(html.encode()) < 3_500_000
