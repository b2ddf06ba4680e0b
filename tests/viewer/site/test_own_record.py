"""One's own record, tables' names, and games to watch."""

import re
from html import unescape

from events.bots.analysis import Judgement
from service.review.analysis import whole_game
from tests.support import disputes
from tests.support.api import bearing, ok, refused
from tests.support.disputes import words
from tests.support.games import eventful_game
from tests.support.library import ended_table
from tests.support.studio import stored
from tests.support.tournaments import browser_of


def linked(client, page, label):
    """The games that the library shows behind that link."""
    address = re.search(rf'href="([^"]+)">(<bdi>)?{label}<', page.text)[1]
    return set(re.findall(r'id="game-(\w+)"', client.get(unescape(address)).text))


def test_the_record_counts_the_games_that_one_played_and_links_to_just_those(api, app):
    won, lost, tied = (
        ended_table(api, names) for names in (("Me", "Ann"), ("ann", "Me"), ("Hanna", "Me", "Ann"))
    )
    hosted, annulled, both_seats = (ended_table(api, ("Me", "Ann")) for _ in range(3))
    disputes.rule(annulled, disputes.dispute(annulled, 0, 2), annuls=True)
    running = api.table("blackrock-city", 2)
    counted = won.tokens[0], lost.tokens[1], tied.tokens[1]
    me = browser_of(
        app, *counted, hosted.host_token, annulled.tokens[0], *both_seats.tokens, running.tokens[0]
    )

    page = me.get("/record")
    assert "Blackrock City Games 3 Wins 1 Average place 1.67" in words(page)
    assert "Behind Ann 3 1 1 1 Hanna 1 0 0 1 Only" in words(page)
    assert "oldest first: 1, 2, 2" in page.text
    assert linked(me, page, "Blackrock City") == linked(me, page, "Ann") == {won.id, lost.id, tied.id}
    assert linked(me, page, "Hanna") == {tied.id}

    ok(api.http.delete(f"{tied.path}/names/0", headers=bearing(tied.tokens[0])))
    assert "Behind Ann 3 1 1 1 Only" in words(me.get("/record"))
    assert "not finished a game" in words(app.test_client().get("/record"))


def test_the_trend_sets_the_latest_games_against_those_before(api, app):
    me = browser_of(app, *(ended_table(api).tokens[seat] for seat in (1, 1, 1, 0, 0, 0, 0)))
    assert "is now 1.2. Before, it was 2." in words(me.get("/record"))


def test_accuracy_is_shown_over_time_for_the_games_that_have_been_analysed(api, app, ctx):
    tables = [ended_table(api) for _ in range(3)]
    for table, lost_chance in zip(tables, (0.1, 0.0), strict=False):
        judged = Judgement(6, 1, {}, {}, 0, 1, lost_chance, 0.5, 6, ({},), ({},))
        whole_game.conclude(ctx, table.id, [judged])
    first = round(whole_game.players_of(ctx, tables[0].id)[1].accuracy)
    page = browser_of(app, *(table.tokens[1] for table in tables)).get("/record")
    assert f"Your accuracy, oldest first: {first}%, 100%" in page.text
    assert (first < 100, "Accuracy lately" in words(page)) == (True, True)


def test_a_listed_game_is_found_by_its_name_while_it_is_played_and_afterwards(club):
    host, stranger = club.browser(), club.browser()
    host.get("/")
    made = host.post(
        "/new/blackrock-city", data={"seats": 2, "listed": "on", "table_name": "<i>The final</i>"}
    )
    table = club.open_table("blackrock-city", 2)
    table.id, table.host_token = made.location.rpartition("/")[2], host.get_cookie("timeglas").value
    assert "Open tables <i>The final</i>" in words(stranger.get("/"))
    table.sit("Ann")
    table.sit("Bo")
    club.table("blackrock-city", 2, ("Unlisted", "Too"))
    assert "Games to watch <i>The final</i> Blackrock City Ann Bo" in words(stranger.get("/"))
    assert "Unlisted" not in words(stranger.get("/"))

    disputes.pass_to_the_end(table)
    assert "Games to watch" not in words(stranger.get("/"))
    assert "<i>The final</i>" in words(stranger.get("/library"))

    def rename(name, token):
        return club.http.put(f"{table.path}/name", json={"name": name}, headers=bearing(token))

    refused(rename("Mine", table.tokens[0]), 403)
    refused(rename("two\nlines", table.host_token), 400)
    assert ok(rename(" ", table.host_token)) == ok(club.get(f"{table.path}/name")) == {"name": ""}
    assert "The final" not in club.everything()


def test_someone_who_resigned_is_last_as_in_a_tournament(api, app, ctx):
    history = next(
        ended
        for seed in range(500)
        if (ended := eventful_game("blackrock-city", 3, seed=seed)).table.result
        and ended.table.resigned == (1,)
        and ended.table.result.scores[1] > min(ended.table.result.scores)
    )
    table = stored(ctx, api, history)
    me = browser_of(app, table.tokens[1])
    assert "Average place 3" in words(me.get("/record"))
