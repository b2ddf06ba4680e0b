"""The API's WebSocket."""

import pytest
import websocket

from tests.support.api import Api, Table, receive

pytestmark = pytest.mark.slow


def test_it_sends_the_view_on_connecting_and_after_every_change(remote):
    table = remote.open_table("blackrock-city", 2)
    socket = table.socket()
    assert receive(socket)["names"] == []
    table.sit("Ann")
    assert receive(socket)["names"] == ["Ann"]
    table.sit("Bo")
    table.play()
    for seq in {event["step"]: event["seq"] for event in table.events(after=1)}.values():
        assert receive(socket) | {"now": 0} == table.view(at=seq) | {"now": 0}
    socket.close()


def test_each_socket_of_a_table_has_its_own_seats_view(remote):
    table, seats = remote.table("mare-balticum", 3), (0, 1, 2, None)
    listening = [table.socket(seat) for seat in seats]
    for _ in range(12):
        for seat, socket in zip(seats, listening, strict=True):
            view = receive(socket)
            assert view["seat"] == seat
            shown = [captain["warehouse"] is not None for captain in view["state"]["captains"]]
            assert shown == [owner == seat for owner in range(3)]
            assert bool(view["legal"]) == (seat in view["waiting_for"])
        mover = view["waiting_for"][0]
        table.move(mover, table.view(mover)["legal"][0])
    for socket in listening:
        socket.close()


def test_it_tells_of_an_annulment(remote):
    table = remote.table("blackrock-city", 2)
    table.play()
    socket = table.socket()
    assert receive(socket)["annulled"] is False
    remote.post(f"{table.path}/annulment", {"reason": "Collusion."}, table.host_token)
    assert receive(socket)["annulled"] is True
    socket.close()


def test_seats_on_different_web_processes_see_each_other(remote, server, start_server):
    table = remote.table("blackrock-city", 2)
    other = start_server(command="web", redis_url=server.redis_url)
    elsewhere = Table(Api(other.url), table.id, tokens=table.tokens)
    here, there = table.socket(0), elsewhere.socket(1)
    assert receive(here)["seq"] == receive(there)["seq"]
    for mover, seat in ((table, 0), (elsewhere, 1)):
        seq = mover.move(seat, {"type": "pass"})["seq"]
        assert receive(here)["seq"] == receive(there)["seq"] == seq


def test_it_declines_compression(remote):
    address = f"{remote.url.replace('http', 'ws')}/api/v1{remote.open_table('blackrock-city', 2).path}/live"
    socket = websocket.create_connection(address, header={"Sec-WebSocket-Extensions": "permessage-deflate"})
    assert "sec-websocket-extensions" not in socket.getheaders()
    socket.close()
