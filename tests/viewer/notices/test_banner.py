"""What the banner says to whom."""

import re
from html import unescape

import pytest

from service.library.embedding import embed_code
from tests.support.api import ok
from tests.support.disputes import HOURGLASS, bid, dispute, late_bid, pass_to_the_end, rule, visitor
from tests.support.live_pages import banner_of, has
from tests.support.seating import Browser
from tests.support.tournaments import Night, browser_of, ready


def banner(client, path="/library"):
    return [*map(unescape, re.findall(r'data-title="([^"]+)"', banner_of(client, path)))]


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 2)


def test_it_follows_the_turn_and_the_sand(app, table):
    ann, bo, stranger = (
        visitor(app, table, table.tokens[0]),
        visitor(app, table, table.tokens[1]),
        visitor(app),
    )
    assert (banner(ann), banner(bo), banner(stranger)) == (["Your turn"], [], [])
    table.move(1, HOURGLASS)
    assert banner(ann) == ["The sand is running on you"]
    table.move(0, bid(1))
    assert (banner(ann), banner(bo)) == ([], ["Your turn"])
    pass_to_the_end(table)
    assert banner(ann) == banner(bo) == []


def test_a_tables_own_page_is_told_only_of_other_tables(app, api, table):
    ann = visitor(app, table, table.tokens[0])
    path = f"{table.path}?seat=0"
    assert banner(ann, path) == []
    other = api.table("blackrock-city", 2)
    ann.post(f"{other.path}/claim", data={"secret": other.tokens[0]})
    other.move(1, HOURGLASS)
    assert banner(ann, path) == ["The sand is running on you"]
    assert banner(ann) == ["The sand is running on you", "Your turn"]


def test_a_dispute_calls_on_the_host_and_then_on_those_who_must_agree(app, ctx, table, skip_time):
    _, seq = late_bid(table, skip_time)
    pass_to_the_end(table)
    host, bo = visitor(app, table, table.host_token, table.tokens[0]), visitor(app, table, table.tokens[1])
    path = f"{table.path}/disputes/{dispute(table, 0, seq)['id']}"
    assert (banner(host), banner(bo)) == (["A dispute needs your ruling"], [])
    assert banner(host, path) == []

    host.post(f"{path}/ruling", data={"decision": "uphold", "reason": "I was in time."})
    assert banner(bo) == ["A dispute needs your answer"]
    page = bo.get(unescape(re.search(r'href="([^"]+)"', banner_of(bo))[1])).text
    answer = {"proposal": re.search(r'name="proposal" value="(\w+)"', page)[1], "agrees": "yes"}
    bo.post(f"{path}/consent?player={ctx.store.load(table.id).roster.players[1].id}", data=answer)
    assert banner(host) == banner(bo) == []


def test_a_tournaments_arbiter_is_shown_the_disputes_at_its_tables(app, api, skip_time):
    night = Night.opened(api)
    arbiter, table = app.test_client(), ready(night.seat()[1])
    arbiter.set_cookie("timeglas", night.host_token)
    assert banner(arbiter) == []
    case = dispute(table, 0, late_bid(table, skip_time)[1])
    assert banner(arbiter) == ["A dispute needs your ruling"]
    assert "Club night, round 1, table 2" in banner_of(arbiter)
    pages = (night.path, f"{night.path}?projector=1", f"{night.path}/disputes", table.path)
    assert [len(banner(arbiter, path)) for path in pages] == [0, 0, 0, 1]
    rule(table, case)
    assert banner(arbiter) == []


def test_a_seated_round_calls_each_player_from_any_page_until_they_are_ready(app, api):
    night = Night.opened(api, 2)
    (last,) = night.play_round()
    (table,) = night.seat()
    player = browser_of(app, table.tokens[0])
    for path in (f"{last.path}/replay", "/rules/blackrock-city", "/"):
        assert banner(player, path) == ["Your table is ready"]
    assert f'href="{table.path}?seat=0"' in banner_of(player)
    assert banner(player, f"{table.path}?seat=0") == []
    ready(table, [0])
    assert banner(player) == banner(browser_of(app, night.host_token)) == []


def test_a_vote_to_abandon_calls_on_those_who_have_not_voted(app, ctx, table):
    ann, bo = (visitor(app, table, token) for token in table.tokens)
    ok(table.api.post(f"{table.path}/abandon", {}, table.tokens[0]))
    assert (banner(ann), banner(bo)) == (["Your turn"], ["A proposal needs your answer"])


def test_the_oldest_of_101_tables_is_on_the_banner_and_the_front_page(app, api, table):
    ann = visitor(app, table, table.tokens[0])
    for _ in range(100):
        other = api.table("blackrock-city", 2)
        ann.post(f"{other.path}/claim", data={"secret": other.tokens[1]})
    assert banner(ann) == ["Your turn"]
    assert re.search(r'<li id="table-(\w+)"', ann.get("/").text)[1] == table.id


@pytest.mark.parametrize(
    ("path", "stays"),
    [
        ("/rules/blackrock-city", True),
        ("{}/disputes/new?seq=2", True),
        ("{}/audit", True),
        ("/library", False),
    ],
)
def test_reading_about_the_game_is_being_at_the_table(app, ctx, table, path, stays):
    ann = visitor(app, table, table.tokens[0])
    assert banner(ann, path.format(table.path)) == ["Your turn"]
    assert ctx.hub.presence.connected(table.id, ctx.store.load(table.id).roster) == ({0} if stays else set())


def test_a_device_that_is_passed_round_is_told_the_same_whoever_has_it(app, api, ctx):
    table = api.table("mare-balticum", 3, contracts=True)
    phone = visitor(app, table, *table.tokens)
    phone.post(f"{table.path}/passing")
    covered = banner_of(phone)
    assert (
        f"<bdi>{ctx.store.load(table.id).roster.names[table.view()['waiting_for'][0]]}</bdi>: Your turn"
        in covered
    )
    for player in ctx.store.load(table.id).roster.players:
        phone.post(f"{table.path}/passing/holder", data={"holder": player.id})
        assert banner_of(phone) == covered


def test_asking_again_reads_no_table(app, ctx, table, monkeypatch):
    ann = visitor(app, table, table.tokens[0])
    banner(ann)
    monkeypatch.delattr(type(ctx.store), "load")
    assert "Your turn" in ann.get("/live", headers=has("calls")).text


def test_frames_and_reports_have_no_banner(app, ctx, table):
    pass_to_the_end(table)
    host = visitor(app, table, table.host_token, table.tokens[0])
    assert 'id="calls"' in host.get(f"{table.path}/replay").text
    for path in (f"/embed/{embed_code(ctx, ctx.store.load(table.id))}", f"{table.path}/report"):
        page = host.get(path)
        assert page.status_code == 200, path
        assert not re.search(r'id="calls"|id="feed"|manifest', page.text)


def test_remind_gives_a_message_with_a_link_that_opens_no_seat(app, table):
    bo = Browser(app)
    bo.post(f"{table.path}/claim", secret=table.tokens[1])
    assert 'id="remind"' in bo.read(f"{table.path}?seat=1")
    message = f">Ann, it is your turn in Blackrock City: http://localhost{table.path}</textarea>"
    assert message in bo.read(f"{table.path}/reminder")
    table.move(0, bid(1))
    assert 'id="remind"' not in bo.read(f"{table.path}?seat=1")
    assert "not waiting for anyone else" in bo.read(f"{table.path}/reminder")
