import socket
import threading

import pytest
import redis

from service.settings import Settings
from service.store import connection
from service.store.connection import connect
from tests.support.servers import running_redis


def test_answers_are_bytes_in_resp2(redis_url):
    with connect(redis_url) as client:
        assert client.echo("Søren") == "Søren".encode()
        assert client.client_info()["resp"] == "2"


def test_a_command_whose_answer_never_comes_is_sent_once():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        client = connect(f"redis://127.0.0.1:{silent.getsockname()[1]}?socket_timeout=0.05")
        with pytest.raises(redis.TimeoutError):
            client.incr("moves")
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_a_connection_that_redis_dropped_is_replaced_unnoticed():
    with running_redis() as url, connect(url) as client, connect(url) as other:
        other.client_kill_filter(_id=client.client_id())
        other.ping()
        assert client.ping()


@pytest.fixture
def full(redis_url):
    """A client whose only connection is taken, and that connection."""
    with connect(f"{redis_url}?max_connections=1&timeout=0.01") as client:
        yield client, client.connection_pool.get_connection()


def test_a_busy_process_waits_for_a_connection(full):
    client, taken = full
    threading.Timer(0.1, client.connection_pool.release, [taken]).start()
    assert client.ping()


def test_but_not_for_ever(full, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.05)
    with pytest.raises(redis.ConnectionError, match="No connection"):
        full[0].ping()


def test_settings_survive_the_trip_to_a_child_process(monkeypatch):
    settings = Settings("unix:///nowhere?password=herring", "0.0.0.0", 8123, "https://games.example.org")
    for name, value in settings.as_environment().items():
        monkeypatch.setenv(name, value)
    assert Settings.from_environment() == settings
    assert "herring" not in repr(settings)
