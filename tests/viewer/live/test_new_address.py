"""Invitations that are on a screen follow this machine's address."""

import re
import zlib
from threading import Event
from types import SimpleNamespace

import pytest
from flask import g

from service.live.hub import Watcher
from tests.support.library import Club
from tests.support.tournaments import Night
from viewer.live.feed import Feed
from viewer.live.part import Page
from viewer.table.position import Position
from viewer.tournaments.parts import TournamentPage


@pytest.fixture
def move_to(monkeypatch):
    def move(address):
        monkeypatch.setattr("service.http.addresses.lan_address", lambda: address)

    move("192.168.1.7")
    return move


@pytest.fixture
def on_lan(redis_url):
    return Club(redis_url, host="0.0.0.0")


def updates_at(addresses, club, move_to, path, kind, page):
    """What a socket is sent over one heartbeat at each address."""
    sent, watcher = [], Watcher(club.ctx.hub, Event())
    with club.app.test_request_context(path):
        club.app.preprocess_request()
        g.players = []
        feed = Feed(SimpleNamespace(send=sent.append), lambda has: [(kind(page), frozenset())])
        feed.hear("")
        for address in addresses:
            move_to(address)
            watcher.owes_heartbeat = True
            feed.send(watcher)
    return [zlib.decompress(message).decode() for message in sent if isinstance(message, bytes)]


def test_a_lobby_is_sent_the_new_one_at_its_next_heartbeat(on_lan, move_to):
    table, addresses = on_lan.open_table("blackrock-city", 2), ["192.168.1.7", "10.0.0.9"]
    page = Page("table.show", table.id, is_pushed=True)
    updates = updates_at(sorted(addresses * 2, reverse=True), on_lan, move_to, table.path, Position, page)
    assert [re.search(r'value="http://([\d.]+):', update)[1] for update in updates] == addresses


@pytest.mark.parametrize("query", ["", "?projector=1"])
def test_so_are_a_tournaments_page_and_projector(on_lan, move_to, monkeypatch, query):
    monkeypatch.setattr(TournamentPage, "pause", 0)
    night, addresses = Night.opened(on_lan), ("192.168.1.7", "192.168.1.7", "10.0.0.9")
    page = Page("tournament.show", tournament_id=night.id, is_pushed=True)
    _, fresh = updates_at(addresses, on_lan, move_to, night.path + query, TournamentPage, page)
    assert (f"http://10.0.0.9:8000{night.path}" in fresh, "Copy" in fresh) == (True, not query)
