import html
import re

import pytest

from tests.support.api import bearing, ok
from tests.support.library import annotate, annotate_line, bid, ended_table, guest, vary


def posted(club, table, page, **fields):
    answer = club.browser().post(f"{table.path}/{page}", data={"names": "off", **fields})
    assert answer.status_code == 200, answer.text
    return answer.text


def notes_in(report):
    return [
        html.unescape(text) for text in re.findall(r'<div class="written" dir="auto"><p>(.*?)</p>', report)
    ]


@pytest.mark.parametrize(
    ("names", "written", "published"),
    [
        (
            ("Bo Jensen", "Al"),
            "Bo og Bos bud slog Al, so all bow",
            "Player 1 og Player 1s bud slog Player 2, so all bow",
        ),
        (("王伟", "Anna"), "王伟应该去里加。Anna也是", "Player 1应该去里加。Player 2也是"),
        (
            ("Erik the Red", "Cy"),
            "The sheriff took the red gold from Erik.",
            "The sheriff took the red gold from Player 1.",
        ),
        (
            ("Will", "Hans"),
            "Will will win, men hans bud slår Hans",
            "Player 1 will win, men hans bud slår Player 2",
        ),
        (("zelda_99", "René"), "zelda beat Rene\u0301 and ZELDA_99", "Player 1 beat Player 2 and Player 1"),
    ],
)
def test_names_go_and_ordinary_words_stay(club, names, written, published):
    table = ended_table(club, names)
    annotate(table, table.tokens[0], 5, written)
    assert notes_in(posted(club, table, "report")) == [published]


def test_the_author_sees_each_replacement_and_corrects_it(club):
    table = ended_table(club, ("Will", "Zelda"))
    annotate(table, table.tokens[0], 5, "Will you bid? Will did, as will told Zed and Zelda.")
    ok(club.http.delete(f"{table.path}/names/1", headers=bearing(table.host_token)))
    shown = posted(club, table, "report/names")
    assert "Player 2 has erased their name" in shown
    assert re.findall(r'"word" value="(.*?)">\s*<input[^>]* value="(.*?)"', shown) == [
        ("Will", "Player 1"),
        ("will", ""),
    ]
    verb = re.findall(r'name="spared" value="(\w+)"', shown)[0]
    options = {
        "word": ["will", "Zed", "Zelda", ""],
        "instead": ["Player 1", "a friend", "Player 2", "x"],
        "spared": verb,
    }
    assert notes_in(posted(club, table, "report", **options)) == [
        "Will you bid? Player 1 did, as Player 1 told a friend and Player 2."
    ]
    assert "<mark>Zed</mark>" in posted(club, table, "report/names", **options)
    for wrong in ({"word": "Zed"}, {"word": "x" * 41, "instead": "y"}):
        assert club.browser().post(f"{table.path}/report", data=wrong).status_code == 400


def test_a_variation_loses_its_names_too(club):
    table = ended_table(club, ("Zelda", "Quist"))
    line = vary(table, guest(club, "Wendel"), 3, "Zelda waits", [(0, bid(1))])
    annotate_line(table, guest(club, "Ulrik"), line, 1, "Wendel fears Quist")
    report = posted(club, table, "report")
    assert not re.search("Zelda|Quist|Wendel|Ulrik", report)
    assert ("Player 1 waits" in report, notes_in(report)) == (True, ["Guest 1 fears Player 2"])
