"""Whole games put straight into a store, and people who open their pages."""

import re

from events.table.history import History
from service.caller import holder_of, new_id, new_secret
from service.roster import Player, Roster
from service.sitting import Sitting
from tests.support.api import NAMES, Table, ok
from viewer.person import COOKIE

HTMX = {"HX-Request": "true"}


def stored(timeglas, api, history: History, names=NAMES, **settings):
    """A table with this history, as if it had been played here."""
    host, tokens = new_secret(), [new_secret() for _ in history.table.nonces]
    players = tuple(
        Player(new_id(8), name, (holder_of(token),), nonce)
        for name, token, nonce in zip(names, tokens, history.table.nonces, strict=False)
    )
    sitting = timeglas.store.create(
        Sitting(new_id(), history, Roster(players, (holder_of(host),), **settings))
    )
    return Table(api, sitting.id, host, tokens)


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
