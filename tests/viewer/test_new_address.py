"""Invitations that are on a screen follow this machine's address."""

import html
import re
import zlib
from types import SimpleNamespace

import pytest

from tests.support.library import Club
from tests.support.tournaments import Night
from viewer.table.drawing import Wanted
from viewer.table.pushing import Pusher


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


@pytest.mark.parametrize("query", ["", "?projector=1"])
def test_a_tournaments_page_and_projector_ask_for_it(on_lan, move_to, query):
    def asks(markup):
        return html.unescape(re.search(r'id="evening-invitation" hx-get="([^"]+)"', markup)[1])

    night, browser = Night.opened(on_lan), on_lan.browser()
    asking = asks(browser.get(night.path + query).text)
    assert browser.get(asking).status_code == 204
    move_to("10.0.0.9")
    fresh = browser.get(asking).text
    assert (f"http://10.0.0.9:8000{night.path}" in fresh, "Copy" in fresh) == (True, not query)
    assert browser.get(asks(fresh)).status_code == 204
    # A phone's page has the address that the phone used.
    assert "/invitation" not in browser.get(night.path + query, base_url="http://10.0.0.9:8000").text
