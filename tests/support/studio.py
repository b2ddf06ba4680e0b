"""Whole games put straight into a store, and people who open their pages."""

import random
import re
import time
from functools import cache

from events.bots.analysis import at_a_glance
from events.table.history import History
from service.model.ids import new_id, new_secret
from service.model.stored_table import StoredTable
from tests.support.api import NAMES, Table, ok
from tests.support.games import moved, started
from tests.support.people import roster_of
from viewer.http.person import COOKIE

HTMX = {"HX-Request": "true"}


def stored(ctx, api, history: History, names=NAMES, **settings):
    """A table with this history, as if it had been played here."""
    host, tokens = new_secret(), [new_secret() for _ in history.table.nonces]
    stored = ctx.store.create(
        StoredTable(new_id(), history, roster_of(history, names, tokens, host, **settings))
    )
    return Table(api, stored.id, host, tokens)


def guest(api, name):
    return ok(api.post("/guests", {"name": name}), 201)["token"]


def visitor(app, *tokens):
    """A browser whose cookie holds these secrets."""
    client = app.test_client()
    client.set_cookie(COOKIE, ".".join(tokens or [new_secret()]))
    return client


def text_of(response, status=200):
    assert response.status_code == status, re.sub(r"<[^>]*>|\s+", " ", response.text)[:600]
    return response.text


@cache
def lost_game(game, seats=3, seed=2):
    """Seat 0 makes a careless move now and then, against rivals who take what the network likes best."""
    history, dice = started(game, seats, seed=seed, at=int(time.time() - 60) * 1000), random.Random(seed)
    while waiting := (table := history.table).waiting_for:
        seat = waiting[0]
        is_careless = seat == 0 and dice.random() < 0.4
        history = moved(
            history, seat, dice.choice(table.legal(0)) if is_careless else at_a_glance(table, seat)
        )
    return history
