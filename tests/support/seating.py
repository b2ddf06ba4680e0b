"""People at a table's pages without a browser, their presence, and waiting for them."""

import re
from contextlib import ExitStack
from dataclasses import dataclass

import pytest

from service.audit.operator import issue_link
from tests.support.api import NAMES, Table, ok

MINUTE = 60_000


class Browser:
    def __init__(self, app):
        self.client = app.test_client()
        self.client.get("/")

    def post(self, path, status=204, **form):
        response = self.client.post(path, data=form, headers={"HX-Request": "true"})
        assert response.status_code == status, response.text
        return response

    def read(self, path):
        return self.client.get(path, follow_redirects=True, headers={"Accept": "text/html"}).text

    def open_table(self, game="blackrock-city", seats=3, **form):
        return self.post(f"/new/{game}", seats=seats, **form).headers["HX-Redirect"]


@dataclass
class PagesTable(Table):
    store: object = None

    @property
    def roster(self):
        return self.store.load(self.id).roster

    def player(self, seat):
        """The address of the player in a seat."""
        return f"{self.path}/players/{self.roster.players[seat].id}"

    def at(self, response):
        """The table that an answer leads to."""
        return PagesTable(
            self.api, re.search(r"/tables/(\w+)", response.headers["HX-Redirect"])[1], store=self.store
        )


def seated_by_pages(app, api, game, seats, people=None, **form):
    """A table, and a browser for each of its people. The first is the host."""
    browsers = [Browser(app) for _ in range(people or seats)]
    table_id = browsers[0].open_table(game, seats, **form).rpartition("/")[2]
    table = PagesTable(api, table_id, store=app.extensions["timeglas"].store)
    for browser, name in zip(browsers, NAMES, strict=False):
        browser.post(f"{table.path}/seats", name=name)
    return table, browsers


def secret_in(response):
    return re.search(r'value="http[^"#]*#([^"]+)"', response.text)[1]


@pytest.fixture
def wait(ctx, skip_time):
    """`wait(ms)` moves the in-process app's clock on, and holds it there."""
    return lambda ms: skip_time(ctx.clock.now() + ms)


@pytest.fixture
def connect(ctx):
    """`connect(table, *seats)` opens their tabs, as far as presence goes, and gives a way to close them."""
    with ExitStack() as everyone:

        def arrive(table, *seats):
            players = [ctx.store.load(table.id).roster.players[seat].id for seat in seats]
            ctx.hub.presence.arrive(table.id, players)
            tabs = everyone.enter_context(ExitStack())
            tabs.callback(ctx.hub.presence.leave, table.id, players)
            return tabs.close

        yield arrive


def given_back(ctx, table, seat):
    """A new token for the seat, by the operator's word, which shuts the old ones out."""
    asked = ok(table.api.post(f"{table.path}/seats/{seat}/requests"), 201)
    ok(table.api.post(f"{table.path}/seat-requests/{asked['id']}/agreement", token=issue_link(ctx)))
    return asked["token"]
