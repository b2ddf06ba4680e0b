"""What keeps a table page current, and what it may be sent. TIMEGLAS_FUZZ=20 adds whole games."""

import os
import random
import re
from contextlib import suppress

import pytest
import websocket

from service.context import Context
from service.settings import Settings
from tests.support.api import bearing, ok
from tests.support.games import finished_game, moved, random_game, random_move
from tests.support.live_pages import LivePage, element, feed_address, log_of, version_of
from tests.support.studio import HTMX, stored, text_of, visitor
from viewer.render import regions
from viewer.render.assets import digest_of_assets

pytestmark = pytest.mark.slow

SECRETS = {"contracts": True, "shifting_demand": True}
SEEDS = range(int(os.environ.get("TIMEGLAS_FUZZ", "1")))
PASS = {"type": "pass"}


def something_else(table, pages, dice):
    """One of the things that happen between moves, or nothing."""
    page, seat = dice.choice(pages), dice.randrange(len(table.tokens))
    whose = feed_address(pages[seat].page).partition("?")[2]
    match dice.randrange(24):
        case 0 | 1 | 2:
            assert (
                pages[seat].post(f"{table.path}/chat?{whose}", text=f"<{dice.random()}>").status_code == 204
            )
        case 3 if own := re.findall(r'hx-post="([^"]+/remove[^"]*)"', pages[seat].page):
            assert pages[seat].post(dice.choice(own)).status_code == 204
        case 4:
            ok(table.api.http.delete(f"{table.path}/names/{seat}", headers=bearing(table.tokens[seat])))
        case 5:
            page.connect()
        case 6:
            page.cookies["timeglas-language"] = dice.choice(["en", "da"])
            page.connect()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("game", "options"), [("mare-balticum", SECRETS), ("blackrock-city", {})])
def test_a_page_that_was_kept_live_equals_a_fresh_one_after_every_move(remote, game, options, seed):
    table, dice = remote.table(game, 3, **options), random.Random(seed)
    pages = [LivePage(table, seat) for seat in (0, 1, 2, None)]
    polling = LivePage(table, 1)
    polling.socket.close()
    view, undone = table.view(), 0
    if game == "mare-balticum" and not seed:  # The suite's own game is taken up at its first tokens.
        view = table.play(until=lambda view: view["state"]["phase"] == "company")
    for _ in range(1000 if seed else 40):
        if view["status"] != "playing":
            break
        seat = view["waiting_for"][0]
        own = table.view(seat)
        if own["can_undo"] and dice.random() < 0.2:
            view = ok(remote.post(f"{table.path}/undo", {"prompt": own["prompt"]}, table.tokens[seat]))
            undone += 1
        else:
            view = table.move(seat, random_move(own["legal"], dice), prompt=own["prompt"])
        something_else(table, pages, dice)
        for page in pages:
            page.must_equal(page.catch_up())
        if dice.random() < 0.3:
            polling.poll()
            polling.must_equal(polling.fresh())
    assert undone or game == "blackrock-city"
    for page in pages:
        page.socket.close()


def test_a_move_sends_a_small_part_of_the_page_and_a_poll_with_no_news_sends_nothing(remote):
    table = remote.table("mare-balticum", 4)
    table.play(until=lambda view: view["state"]["round"] == 2)
    page, mover = LivePage(table), table.view()["waiting_for"][0]
    table.move(mover, next(move for move in table.view(mover)["legal"] if move["type"] != "end_turn"))
    page.catch_up()
    assert len(page.received[-1]) < len(page.received[0]) / 5
    assert page.poll() == ""


def twins(ctx, api):
    """Two tables that differ in the value of seat 0's face-down token, and the moves that both go on with."""
    history = next(h for h in random_game("mare-balticum", 3, SECRETS) if h.table.state.phase == "company")
    tokens = [move for move in history.table.legal(0) if move["type"] == "place_token"]
    other = next(move for move in tokens[1:] if move["market"] == tokens[0]["market"])
    return [(stored(ctx, api, history), move) for move in (tokens[0], other)]


def test_games_that_differ_in_a_secret_send_the_same_to_all_who_may_not_see_it(server, remote):
    ctx, sent = Context(Settings(server.redis_url)), []
    for table, secret in twins(ctx, remote):
        pages, dice = [LivePage(table, seat) for seat in (0, 1, None)], random.Random(0)
        view = table.move(0, secret)
        for _ in range(20):
            for page in pages:
                page.catch_up()
            if view["state"]["time_tiles"] > 1:
                break
            seat = view["waiting_for"][0]
            view = table.move(seat, random_move(table.view(seat)["legal"], dice))
        ids = "|".join([table.id, *(player.id for player in ctx.store.load(table.id).roster.players)])
        # A digest takes in the ids, and so tells no more than the markup that it stands for.
        unlike = rf"{ids}|data-receipt='[^']*'|data-drawn=\"\w+\"|data-pulse=\"\d+\""
        sent.append([[re.sub(unlike, "", swaps) for swaps in page.received[-10:]] for page in pages])
    (owner, *others), (other_owner, *other_others) = sent
    assert others == other_others
    assert owner != other_owner


def test_nothing_that_is_shared_holds_a_secret(app, ctx, api, monkeypatch):
    """What is stored when every seat looks is no more than is stored when only a spectator does."""

    def stored_for(seats):
        places = {}
        monkeypatch.setattr(regions, "shared_piece", lambda *key: places.setdefault(key, []))
        table = stored(ctx, api, history)
        for seat in seats:
            browser = visitor(app, *filter(None, [table.token(seat)]))
            query = "" if seat is None else f"seat={seat}"
            text_of(browser.get(f"{table.path}?{query}"))
            text_of(browser.get(f"{table.path}/replay?{query}", headers=HTMX))
        return set(places)

    for game, options in (("mare-balticum", SECRETS), ("blackrock-city", {})):
        history = list(random_game(game, 3, options))[-8]
        public = stored_for([None])
        assert len(public) > 20
        assert stored_for([0, 1, 2]) <= public


def test_a_device_that_is_thrown_out_is_sent_no_more_secrets_and_its_socket_is_closed(remote):
    table = remote.table("mare-balticum", 3, **SECRETS)
    old, asked = table.tokens[1], ok(remote.post(f"{table.path}/seats/1/requests"), 201)
    for seat in (0, 2):
        ok(remote.post(f"{table.path}/seat-requests/{asked['id']}/agreement", token=table.tokens[seat]))
    table.tokens[1] = asked["token"]
    page = LivePage(table, 1)
    assert "mb-secrets" in page.page
    [newcomer] = ok(remote.get(f"{table.path}/seat-requests", old))["newcomers"]
    ok(remote.http.delete(f"{table.path}/newcomers/{newcomer['id']}", headers=bearing(old)))
    while "mb-secrets" in page.page:
        page.hear()
    assert 'data-player=""' in page.page
    with suppress(websocket.WebSocketConnectionClosedException):
        assert page.socket.recv() == ""


def test_picks_that_are_told_to_the_socket_are_drawn_and_nonsense_is_passed_over(remote):
    page = LivePage(remote.table("blackrock-city", 2), 0)
    for nonsense in ("{", "log_from=x&&=", "%ff%"):
        page.socket.send(nonsense)
    page.socket.send_binary(b"\xff")
    page.socket.send("picks=healthy-0+healthy-1")
    page.hear()
    assert "Bid 2" in element(page.page, "b-bid")


def test_a_seat_that_polls_counts_as_connected(remote):
    table = remote.table("blackrock-city", 2)
    ann, bo = LivePage(table, 0), LivePage(table, 1)
    bo.socket.close()
    before = version_of(ann.catch_up())
    while ann.page.count("presence here") != 1:
        ann.hear()
    bo.poll()
    assert version_of(ann.catch_up()) > before
    assert ann.page.count("presence here") == 2


def test_the_whole_log_comes_in_pages_with_each_line_once(app, ctx, api):
    history = finished_game("mare-balticum", 5, seed=1)
    browser, table = visitor(app), stored(ctx, api, history)
    text = element(text_of(browser.get(table.path)), "log-lines")
    pages = [text]
    while more := re.search(r'hx-get="([^"]+/log\?[^"]+)"', pages[-1]):
        pages.append(text_of(browser.get(more[1], headers=HTMX)))
    steps = [int(step) for step in re.findall(r'id="step-(\d+)"', "".join(pages))]
    assert steps == list(range(len(history.positions), 0, -1))
    assert len(pages) > 2
    assert len(log_of(text)) < 50


@pytest.mark.parametrize("path", ["/live?picks=&everything=", "/replay?at=5"])
def test_a_page_from_before_an_upgrade_or_in_another_language_is_told_to_reload(app, ctx, api, path):
    table = stored(ctx, api, moved(next(iter(random_game("blackrock-city", 3))), 0, PASS))

    def reloads(edition=None):
        headers = HTMX | {"HX-Trigger": "live"} | ({"Timeglas-Edition": edition} if edition else {})
        return "HX-Refresh" in visitor(app).get(table.path + path, headers=headers).headers

    assert reloads()
    assert reloads(edition="0123456789ab-en")
    assert reloads(edition=f"{digest_of_assets()}-da")
    assert not reloads(edition=f"{digest_of_assets()}-en")
