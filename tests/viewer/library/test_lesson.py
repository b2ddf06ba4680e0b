import base64
import json
import re
import zlib

from events.bots.analysis import Judgement
from events.canonical import canonical
from events.table.variation import Ply, position_ids
from service.review.analysis import whole_game
from tests.support.api import bearing, ok
from tests.support.games import finished_game
from tests.support.library import annotate, annotate_line, bid, ended_table, foreign_record, guest, send, vary
from tests.support.long_games import long_record
from viewer.library.report.boards import PRINTED

PASS = {"type": "pass"}


def lesson(club, table_id, **query):
    return club.browser().get(f"/tables/{table_id}/report", query_string=query).text


def packed(html):
    lines = zlib.decompress(base64.b64decode(re.search(r'data-packed="(.*?)"', html)[1]))
    return json.loads(lines.split(b"\n")[1])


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
    assert list(packed(html)["unprinted"]) == ["4"]


def test_a_question_is_asked_in_its_own_words_and_one_on_the_start_is_about_the_first_move(club):
    table = ended_table(club)
    annotate(table, table.tokens[0], 1, "How would **you** open?", question=True, rings=["tin-cup"], mark="!")
    annotate(table, table.tokens[0], 6, "Two reaches the gold.")
    html = lesson(club, table.id)
    assert labels(html)[1:3] == ["Move 1, in round 1: What would you play?", "Move 1, in round 1"]
    asked, answer = re.findall(r'<section class="stop stop-of-(?:question|answer).*?</section>', html, re.S)
    parts = ("How would <strong>you</strong> open?", "Two reaches", 'class="mark ', "report-mark")
    assert [part in asked for part in parts] == [True, False, False, False]
    assert [part in answer for part in parts] == [False, True, True, True]
    verdicts = packed(html)["quizzes"]["1"]["verdicts"]
    assert verdicts[canonical(bid(2)).decode()]["right"]
    assert not verdicts[canonical(bid(6) | {"healthy_crossed": 2}).decode()]["right"]


def test_links_into_the_game_step_within_the_lesson_and_its_id_is_nowhere(club):
    table = ended_table(club)
    line = vary(table, table.tokens[1], 2, f"See {table.id}", [(0, bid(1))])
    position = next(position_ids(line["seq"], [Ply(0, bid(1))]))
    here = f"https://club.example{table.path}"
    text = f"Move 2, not move 99. {here}/replay?at=6, [this]({here}/replay?at={line['seq']}&line={position})"
    annotate(table, table.tokens[0], table.view()["seq"], f"{text} and <{here}>.")
    html = lesson(club, table.id, names="off")
    links = re.findall(r'<a href="#([\w-]+)">(.*?)</a>', html)
    assert links == [
        ("move-2", "Move 2"),
        ("move-1", "Move 1"),
        (f"line-{position}", "this"),
        ("move-0", "this game"),
    ]
    assert all(html.count(f' id="{target}"') == 1 for target, _ in links)
    assert not any(part in html for part in (table.id, "club.example"))


def test_a_note_whose_move_was_taken_back_stays_in_the_lesson(club):
    table = ended_table(club)
    line = vary(table, table.tokens[1], 2, "Lower", [(0, bid(1)), (1, bid(3))])
    annotate_line(table, table.tokens[1], line, 2, "Outbid", mark="??")
    shorter, address = {"moves": line["moves"][:1]}, f"{table.path}/variations/{line['id']}"
    ok(club.http.put(address, json=shorter, headers=bearing(table.tokens[1])))
    assert re.search(r"Outbid.*?its variation is gone", lesson(club, table.id), re.S)


def test_the_author_chooses_turning_points(club):
    table = ended_table(club)
    point = Judgement(6, 0, bid(2), bid(4), 3.2, 1.0, 0.21, 0.6, 6, (bid(2),), (bid(4),))
    whole_game.conclude(club.ctx, table.id, [point])
    assert "turning point" not in lesson(club, table.id)
    assert re.search(
        r"Ann gives away 21% of a win.*?Better: Bid 4", lesson(club, table.id, turning_points="on"), re.S
    )


def test_forty_positions_of_the_largest_board_are_under_a_megabyte(club):
    moves = [event.seq for event in finished_game("mare-balticum", 5).events if "move" in event.data]
    notes = [
        {"seq": seq, "text": "Visby. " * 100, "question": True} for seq in moves[:: len(moves) // 40][:40]
    ]
    html = lesson(
        club, ok(send(club, foreign_record("mare-balticum", 5, annotations=notes), guest(club)), 201)["id"]
    )
    assert (html.count('class="game-board"'), *map(len, packed(html).values())) == (41, 40, 40)
    assert len(html.encode()) < 1_000_000


def test_a_thousand_notes_keep_their_words_but_not_their_boards(club):
    html = lesson(club, ok(send(club, long_record(2000, notes=1000), guest(club)), 201)["id"])
    assert (html.count('class="report-note"'), html.count('class="game-board"')) == (1000, PRINTED)
    assert "printed without a board" in html
    assert len(html.encode()) < 3_500_000
