"""Invitations that are on a screen follow this machine's address."""

import re
import zlib
from types import SimpleNamespace

import pytest

from tests.support.library import Club
from tests.support.tournaments import Night
from viewer.table.drawing import Wanted
from viewer.table.pushing import Pusher
from viewer.tournaments import pushing as tournaments


@pytest.fixture
def move_to(monkeypatch):
    def move(address):
        monkeypatch.setattr("service.http.addresses.lan_address", lambda: address)

    move("192.168.1.7")
    return move


@pytest.fixture
def on_lan(redis_url):
    return Club(redis_url, host="0.0.0.0")


def test_a_lobby_is_sent_the_new_one_at_its_next_heartbeat(on_lan, move_to):
    table, sent = on_lan.open_table("blackrock-city", 2), []
    version = on_lan.ctx.store.load(table.id).version
    with on_lan.app.test_request_context(table.path):
        on_lan.app.preprocess_request()
        pusher = Pusher(SimpleNamespace(send=sent.append), table.id, [], Wanted())
        for address in ("192.168.1.7", "192.168.1.7", "10.0.0.9", "10.0.0.9"):
            move_to(address)
            pusher.send(version)
    updates = [zlib.decompress(message).decode() for message in sent if isinstance(message, bytes)]
    assert [re.search(r'value="http://([\d.]+):', update)[1] for update in updates] == [
        "192.168.1.7",
        "10.0.0.9",
    ]


@pytest.mark.parametrize("page", ["page", "projector"])
def test_so_are_a_tournaments_page_and_projector(on_lan, move_to, page):
    night, sent = Night.opened(on_lan), []
    with on_lan.app.test_request_context(night.path):
        on_lan.app.preprocess_request()
        on_lan.ctx.hub.told_at[night.id] = 0
        pusher = tournaments.Pusher(SimpleNamespace(send=sent.append), night.id, page)
        for address in ("192.168.1.7", "192.168.1.7", "10.0.0.9"):
            move_to(address)
            pusher.send(None)
    _, fresh = (zlib.decompress(message).decode() for message in sent if isinstance(message, bytes))
    assert (f"http://10.0.0.9:8000{night.path}" in fresh, "Copy" in fresh) == (True, page == "page")
