"""What the replay shows, and to whom."""

import re

import pytest
from flask import get_template_attribute

from events.table.view import Log
from service.settings import Settings
from tests.support.api import receive
from tests.support.games import eventful_game, finished_game, moved, random_game, started
from tests.support.live_pages import has
from tests.support.studio import HTMX, stored, text_of, visitor
from viewer.app import create_app
from viewer.games.scene import Mark, Scene
from viewer.studio import extensions
from viewer.studio.review import Landmark, Panel, Review

pytestmark = pytest.mark.slow

BESIDE_THE_CHAIN = {"id", "names", "annulled", "now", "receipt"}
SECRETS = {"contracts": True, "shifting_demand": True}


def bare(markup):
    """Without what cutting it into regions changes."""
    return re.sub(r' data-drawn="\w+"|\s', "", markup)


@pytest.mark.parametrize(
    ("game", "seats", "options"),
    [("mare-balticum", 3, SECRETS), ("blackrock-city", 4, {"hourglass_seconds": 120})],
)
def test_every_replayed_position_is_what_its_seat_was_sent_live(server, remote, game, seats, options):
    table = remote.table(game, seats, **options)
    sockets = {seat: table.socket(seat) for seat in (*range(seats), None)}
    sent = {seat: [receive(socket)] for seat, socket in sockets.items()}
    table.play(seed=seats)
    for seat, socket in sockets.items():
        while sent[seat][-1]["status"] == "playing":
            sent[seat].append(receive(socket))
        socket.close()

    app = create_app(Settings(redis_url=server.redis_url))
    stored, browser = app.extensions["timeglas"].store.load(table.id), visitor(app)
    for index, (seat, views) in enumerate(sent.items()):
        assert [view["seq"] for view in views] == [step[-1].seq for step in stored.history.steps()[1:]]
        for number, live in enumerate(views):
            address = f"{table.path}/replay?at={live['seq']}&seat={'none' if seat is None else seat}"
            with app.test_request_context(address):
                replayed = Review.asked_for(stored).scene.view
                assert replayed == {name: live[name] for name in live.keys() - BESIDE_THE_CHAIN}
                # Drawing is slow, so the eyes take turns.
                if number % len(sent) == index:
                    log = Log(stored.history.until(live["seq"]), seat)
                    scene = Scene(stored.table.game, live, log, live["names"])
                    board = get_template_attribute("parts/board.html", "draw")(scene)
                    assert bare(board) in bare(text_of(browser.get(address, headers=HTMX)))


def all_that_is_served(browser, table, query):
    """Without what tells any two tables apart: ids, and hashes, which the seed keys."""
    address = f"{table.path}/replay"
    served = [
        browser.get(f"{address}?{query}", follow_redirects=True),
        browser.get(f"{address}?{query}", headers=HTMX),
        browser.get(f"{address.removesuffix('/replay')}/live?{query}", headers=has("room")),
    ]
    text = "".join(response.text for response in served).replace(table.id, "")
    return re.sub(
        r'[0-9a-f]{32,}|#[0-9a-f]{12}|data-drawn="\w+"|room 0 \d+|(id="author" value|data-player)="\w+"',
        "",
        text,
    )


def test_no_secret_shows_through_a_running_games_replay(app, ctx, api):
    history = next(h for h in random_game("mare-balticum", 3, SECRETS) if h.table.state.phase == "company")
    tokens = [move for move in history.table.legal(0) if move["type"] == "place_token"]
    high = next(move for move in tokens[1:] if move["market"] == tokens[0]["market"])
    tables = [stored(ctx, api, moved(history, 0, move)) for move in (tokens[0], high)]

    def seen(holding, query):
        return [all_that_is_served(visitor(app, *holding(table)), table, query) for table in tables]

    for holding in (lambda table: [], lambda table: [table.tokens[1], table.host_token]):
        for query in ("", "seat=0", "seat=all", "seat=1", "seat=none"):
            one, other = seen(holding, query)
            assert one == other
            assert "TokenPlaced" in one
            assert "polygon" not in one
            assert not re.search(r'id="standings"[^>]*>\s*<li', one)
    one, other = seen(lambda table: [table.tokens[0]], "")
    assert one != other

    rival = visitor(app, tables[0].tokens[1])
    for path in ("replay?seat=0", "replay?seat=all", "live?seat=0", "what-if?at=9"):
        text_of(rival.get(f"{tables[0].path}/{path}", headers=has("room")), 403)
    assert "seat=" not in text_of(rival.get(f"{tables[0].path}/replay/share?at=9", headers=HTMX))
    both = visitor(app, *tables[0].tokens[:2])
    assert 'data-seat="none"' in text_of(both.get(f"{tables[0].path}/replay"))


def test_an_ended_game_is_told_as_each_seat_knew_it_then(app, ctx, api):
    history = finished_game("mare-balticum", 3)
    token = next(e for e in history.events if e.data.get("move", {}).get("type") == "place_token")
    table = stored(ctx, api, history)

    def told(seat):
        page = text_of(visitor(app).get(f"{table.path}/replay?at={token.seq}&seat={seat}"))
        line = re.search(rf'id="move-{token.step - 2}".*?class="move-text">(.*?)</span>', page, re.S)[1]
        return line, "&#34;value&#34;: null" in page

    own, rival = told(token.seat), told((token.seat + 1) % 3)
    assert (own[1], rival[1], told("all")[1]) == (False, True, False)
    assert own[0] != rival[0] == told("none")[0]


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_every_kind_of_step_is_drawn_in_danish(app, ctx, api, game):
    history = eventful_game(game, 3, seed=1)
    table, browser = stored(ctx, api, history), visitor(app)
    danish = {"Accept-Language": "da"}
    page = text_of(browser.get(f"{table.path}/replay?at=1", headers=danish))
    assert f'id="position" data-seq="{history.until(history.deal.seq).last.seq}"' in page
    assert page.count('class="move"') == len(history.steps()) - 1
    assert "Hændelserne bag dette træk" in page
    for step in {tuple({event.type: 0 for event in step}): step for step in history.steps()[1:]}.values():
        fragment = text_of(browser.get(f"{table.path}/replay?at={step[0].seq}", headers=HTMX | danish))
        assert f'data-seq="{step[-1].seq}"' in fragment
        assert not any(part in fragment for part in ("<html", 'class="move"', "polygon"))


def test_a_position_says_how_long_its_player_took(app, ctx, api):
    history = started("blackrock-city", 3)
    history = moved(moved(history, 0, {"type": "postpone"}, 2400), 2, {"type": "hourglass"}, 3000)
    history = moved(history, 1, {"type": "pass"}, 9000)
    table = stored(ctx, api, history)
    pages = [text_of(visitor(app).get(f"{table.path}/replay?at={step[0].seq}")) for step in history.steps()]
    assert "Took" not in pages[1]
    assert "Took 2.4 seconds" in pages[2]
    assert "Took 12 seconds" in pages[4]


def test_a_bad_address_gets_its_cause(app, ctx, api):
    table, browser = stored(ctx, api, finished_game("blackrock-city", 2)), visitor(app)
    for query, cause in [
        ("at=0", "run from 1"),
        ("at=9999", "run from 1"),
        ("at=-1", "whole number"),
        ("at=²", "whole number"),
        ("seat=2", "no such seat"),
        ("seat=x", "no such seat"),
    ]:
        assert cause in text_of(browser.get(f"{table.path}/replay?{query}"), 400)
    assert "Nothing has been played" in text_of(
        browser.get(f"{api.open_table('mare-balticum', 3).path}/replay")
    )
    restored = browser.get(f"{table.path}/replay?at=9", headers=HTMX | {"HX-History-Restore-Request": "true"})
    assert "<html" in text_of(restored)


def test_other_features_add_landmarks_and_panels(app, ctx, api, monkeypatch):
    def panel(review):
        spot = next(iter(review.presenter.spots(review.scene)))
        return Panel("studio/standings.html", marks=[Mark(spot, kind="advice")])

    monkeypatch.setattr(extensions, "LANDMARKS", [lambda review: [Landmark(9, "dispute", "Too <late>")]])
    monkeypatch.setattr(extensions, "PANELS", [panel])
    page = text_of(visitor(app).get(f"{stored(ctx, api, finished_game('blackrock-city', 2)).path}/replay"))
    for part in (
        'data-kind="dispute"',
        'data-kind="robbery"',
        "Too &lt;late&gt;",
        "mark-advice",
        'id="panel-',
    ):
        assert part in page
