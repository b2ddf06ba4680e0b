"""What a real server puts on the wire."""

import http.client
import json
import socket
from contextlib import closing

import pytest

from tests.support.api import refused


@pytest.fixture
def ask(server):
    """Over one connection, so that a byte too many or too few spoils the next answer."""
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=30)) as connection:

        def request(method, path, **headers):
            connection.request(method, path, headers=headers)
            response = connection.getresponse()
            assert not response.will_close
            return response, response.read()

        yield request


@pytest.mark.parametrize("path", ["/api/v1/server", "/api/v1/openapi.json", "/api/v1/nothing", "/"])
def test_head_is_answered_as_get_is_but_for_the_body(path, ask):
    (head, nothing), (get, body) = ask("HEAD", path), ask("GET", path)
    assert nothing == b""
    assert head.status == get.status
    assert int(head.getheader("Content-Length")) == int(get.getheader("Content-Length")) == len(body) > 0
    assert get.getheader("X-Content-Type-Options") == "nosniff"
    assert get.getheader("Cache-Control") == "no-store"


def test_a_body_that_stops_short_is_not_acted_on(server, remote):
    table = remote.open_table("blackrock-city", 2)
    head = f"POST /api/v1{table.path}/seats HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
        connection.sendall(head.encode() + b'{"name": "Ann"}')
        connection.shutdown(socket.SHUT_WR)
        response = http.client.HTTPResponse(connection)
        response.begin()
        assert response.status == 400
        assert "ended before its body" in json.load(response)["error"]["message"]
    assert table.view()["names"] == []


def test_a_wrong_token_is_told_which_scheme_to_use(remote):
    response = remote.get("/server", "wrong")
    assert refused(response, 401)
    assert response.headers["WWW-Authenticate"] == "Bearer"
