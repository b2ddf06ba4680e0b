"""The replay in another site's frame, and what a chat app shows of a link."""

import html
import re
from urllib.parse import urlsplit

from service.settings import Settings
from tests.support.library import annotate, ended_table
from viewer.app import create_app


def frame_of(club, table):
    offer = html.unescape(club.browser().get(f"{table.path}/embed").text)
    return "/embed/" + re.search(r'<iframe src="[^"]*/embed/([^"?]+)', offer)[1]


def preview(browser, path):
    page = browser.get(path).text
    return {name: html.unescape(said) for name, said in re.findall(r'"og:(\w+)" content="(.*?)"', page)}


def test_a_frame_shows_shared_notes_and_neither_takes_nor_gives_a_cookie(club):
    table = ended_table(club)
    annotate(table, table.tokens[0], 6, "For all")
    annotate(table, table.tokens[0], 6, "For me alone", private=True)
    author, path = club.browser(table, table.tokens[0]), frame_of(club, table)
    author.set_cookie("timeglas-language", "da")
    answers = [browser.get(path, query_string={"move": 1}) for browser in (author, club.browser())]
    assert answers[0].text == answers[1].text
    for answer in answers:
        assert "Set-Cookie" not in answer.headers
        assert "frame-ancestors" not in answer.headers["Content-Security-Policy"]
    assert ("For all" in answer.text, "For me" in answer.text, table.id in answer.text) == (
        True,
        False,
        False,
    )
    assert "wins with" in author.get(path, query_string={"move": 1, "to": 9999}).text
    assert "Træk 1" in author.get(path, query_string={"move": 1, "language": "da"}).text
    assert "For all" in author.get(path, query_string={"to": 1}, headers={"HX-Request": "true"}).text
    assert author.post(path).status_code == 405


def test_a_frame_asks_before_it_answers_and_its_links_stay_within_it(club):
    table, browser = ended_table(club), club.browser()
    annotate(table, table.tokens[0], 2, "How many would you send?", question=True)
    annotate(table, table.tokens[0], 6, f"Two. See http://club.example{table.path}/replay?at=9.")
    asked, answer = (
        browser.get(frame_of(club, table) + query).text for query in ("?move=1", "?move=1&answer=on")
    )
    parts = ("How many would you send?", "data-quiz", "Ann bids 2", '<a href="?move=2&amp;language=en')
    assert [part in asked for part in parts] == [True, True, False, False]
    assert [part in answer for part in parts] == [False, False, True, True]
    assert table.id not in asked + answer


def test_nothing_else_can_be_framed_and_only_an_ended_game_by_its_code(club):
    table, running, browser = ended_table(club), club.table("blackrock-city", 2), club.browser()
    for path in ("/", "/library", "/nowhere", *(table.path + page for page in ("", "/replay", "/embed"))):
        assert "frame-ancestors 'none'" in browser.get(path).headers["Content-Security-Policy"]
    assert browser.get(f"{running.path}/embed").status_code == 403
    code = frame_of(club, table).removeprefix("/embed/")
    assert browser.get(f"/tables/{code}").status_code == 404
    for wrong in (table.id, code[:-2], code[::-1], "æ"):
        answer = browser.get(f"/embed/{wrong}")
        assert (answer.status_code, "no such table" in answer.text) == (404, True)


def test_a_link_has_a_title_and_a_picture_that_are_the_same_for_everyone(club):
    running, ended = club.table("mare-balticum", 3, contracts=True), ended_table(club, ('A"nn', "Bo"))
    shown = preview(club.browser(), running.path)
    assert shown == preview(club.browser(running, running.tokens[0]), f"{running.path}?seat=0")
    assert (shown["title"], shown["description"]) == (
        "Mare Balticum: Ann, Bo and Cy",
        "The game is on. Come and watch.",
    )
    assert shown["image"].startswith("http://")
    assert club.browser().get(urlsplit(shown["image"]).path).mimetype == "image/jpeg"
    for path in (f"{ended.path}/replay?at=3", frame_of(club, ended)):
        shown = preview(club.browser(), path)
        assert (shown["title"], shown["image"].rpartition("/")[2]) == (
            'Blackrock City: A"nn and Bo',
            "blackrock_city.jpg",
        )
        assert 'A"nn wins' in shown["description"].replace("\u2068", "").replace("\u2069", "")


def test_a_server_with_a_passphrase_gives_nothing_away(club):
    table = ended_table(club, ("Zelda", "Bo"))
    closed = create_app(Settings(redis_url=club.ctx.settings.redis_url, passphrase="herring"))
    offer = closed.test_client().get(f"{table.path}/embed", headers={"Timeglas-Passphrase": "herring"})
    assert "This server has a passphrase" in offer.text
    for path in (table.path, frame_of(club, table)):
        answer = closed.test_client().get(path)
        assert (answer.status_code, "Zelda" in answer.text) == (401, False)
