"""Stopping and killing a whole server, with a game on it."""

import signal
import struct

import httpx
import pytest
import websocket

from tests.support.processes import children_named, descendants, is_alive
from tests.support.servers import wait_until

# It keeps no connection, since the server at the other end will be killed.
HTTP = httpx.Client(timeout=30, limits=httpx.Limits(max_keepalive_connections=0))


class Game:
    """A game on a server, a few moves in."""

    def __init__(self, server):
        api = f"{server.url}/api/v1/tables"
        table = HTTP.post(api, json={"game": "mare-balticum", "seats": 3}).json()
        self.url = f"{api}/{table['id']}"
        seats = [HTTP.post(f"{self.url}/seats", json={"name": name}) for name in ("Ann", "Bo", "Cy")]
        self.headers = [{"Authorization": f"Bearer {seat.json()['token']}"} for seat in seats]
        for _ in range(3):
            self.move()

    def views(self):
        """What each seat sees, but for the time."""
        answers = [HTTP.get(self.url, headers=headers) for headers in self.headers]
        return [answer.raise_for_status().json() | {"now": None} for answer in answers]

    def move(self):
        view = next(view for view in self.views() if view["legal"])
        body = {"move": view["legal"][0], "prompt": view["prompt"]}
        HTTP.post(f"{self.url}/moves", json=body, headers=self.headers[view["seat"]]).raise_for_status()

    def watch(self):
        socket = websocket.create_connection(f"ws{self.url.removeprefix('http')}/live", timeout=30)
        socket.recv()
        return socket


def close_code(socket):
    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    socket.shutdown()
    return struct.unpack("!H", frame.data[:2])[0]


def is_healthy(server):
    try:
        return HTTP.get(f"{server.url}/healthz").status_code == 200
    except httpx.TransportError:
        return False


def test_ctrl_c_stops_everything_and_a_restart_resumes_the_game(start_server):
    server = start_server()
    game = Game(server)
    before, sockets, processes = game.views(), [game.watch() for _ in range(3)], descendants(server)

    with httpx.Client() as idle_browser:
        idle_browser.get(f"{server.url}/healthz")
        server.process.send_signal(signal.SIGINT)
        # An impatient second Ctrl-C changes nothing.
        assert close_code(sockets[0]) == 1012
        assert server.stop() == 0
        wait_until(lambda: not any(map(is_alive, processes)))

    assert [close_code(socket) for socket in sockets[1:]] == [1012, 1012]
    assert server.output().endswith("Press Ctrl-C to stop.\n\nTimeglas has stopped.\n")
    server.start()
    assert game.views() == before
    game.move()


def test_after_kill_9_of_the_supervisor_nothing_is_left_and_a_new_start_just_works(start_server):
    server = start_server()
    game = Game(server)
    before, socket, processes = game.views(), game.watch(), descendants(server)

    server.kill()
    server.start()

    assert game.views() == before
    game.move()
    socket.shutdown()
    wait_until(lambda: not any(map(is_alive, processes)))


@pytest.mark.parametrize(
    "doomed", [["redis-server"], ["redis-server", "web_process", "worker_processes"]], ids=" ".join
)
def test_killed_children_are_started_again_and_the_game_goes_on(start_server, doomed):
    server = start_server()
    game = Game(server)
    before = game.views()
    victims = {words: children_named(server, words) for words in doomed}
    assert all(victims.values())
    killed = [process for processes in victims.values() for process in processes]
    orphans = [orphan for process in killed for orphan in process.children()]

    for process in killed:
        process.kill()

    wait_until(lambda: not any(map(is_alive, killed + orphans)))
    wait_until(lambda: all(len(children_named(server, words)) == len(victims[words]) for words in doomed))
    wait_until(lambda: is_healthy(server))
    assert game.views() == before
    game.move()
    assert server.output().count("was killed by signal 9; starting it again") == len(killed)
    assert "Traceback" not in server.output()
