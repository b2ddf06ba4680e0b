"""The tour's guide, for someone who does not do as it says. The whole tour is in tests/browser/."""

import re

import pytest

from service.model.ids import new_secret
from tests.support.api import Table
from tests.support.live_pages import has, polled
from tests.support.studio import HTMX, text_of, visitor
from tests.support.workers import due, run_job
from viewer.site.learn.tour import COOKIE


@pytest.fixture
def touring(app, api, ctx):
    """A browser at the start of its tour, and its table."""
    token = new_secret()
    client = visitor(app, token)
    address = client.post("/learn/tour", data={"name": "x" * 41}).location
    table = Table(api, re.search(r"/tables/(\w+)", address)[1], token, [token])
    assert (table.view()["status"], table.view()["names"]) == ("open", ["Guest", "Dusty"])
    player = ctx.store.load(table.id).roster.players[0].id
    client.post(f"{table.path}/ready", data={"for": player, "nonce": "fresh"}, headers=HTMX)
    return client, table


def step(client):
    return re.search(r'data-step="(\w+)"', text_of(client.get("/live?page=table.show", headers=has("tour"))))[
        1
    ]


def back_to_the_player(ctx, skip_time, table):
    while table.view()["waiting_for"] == [1]:
        skip_time(due(ctx, "bots", table))
        run_job(ctx, "bots", table)


def test_someone_who_is_never_late_is_led_to_dispute_a_move_instead(touring, ctx, skip_time):
    client, table = touring
    assert (step(client), due(ctx, "bots", table)) == ("play", None)
    for after in ("cue", "evidence"):
        assert client.post(f"{table.path}/cue", headers=HTMX).status_code == 204
        assert step(client) == "sand"
        table.move(0, table.view(0)["legal"][0])
        back_to_the_player(ctx, skip_time, table)
        assert step(client) == after
    assert client.post(f"{table.path}/cue", headers=HTMX).status_code == 409
    link = re.search(r'href="([^"]*disputes/new[^"]*)"', polled(client, "/", "tour").text)[1]
    assert "Send the dispute" in text_of(client.get(link.replace("&amp;", "&")))


def test_the_guide_and_its_cue_belong_to_one_browser_and_one_table(touring, app, api):
    client, table = touring
    other = api.table("blackrock-city", 2)
    guided = [path for path in ("/", table.path, other.path) if 'id="tour"' in text_of(client.get(path))]
    assert guided == ["/", table.path]
    assert visitor(app, other.tokens[0]).post(f"{other.path}/cue").status_code == 403

    stranger = visitor(app)
    assert stranger.post(f"{table.path}/cue").status_code == 403
    for table_id in (table.id, "gone"):
        stranger.set_cookie(COOKIE, table_id)
        guide = text_of(polled(stranger, "/", "tour"))
        assert "data-step" not in guide
        stranger.post(re.search('hx-post="([^"]+)" hx-trigger="load"', guide)[1], headers=HTMX)
        assert stranger.get_cookie(COOKIE) is None
