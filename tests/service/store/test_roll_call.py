"""Which ports a deadline waits for."""

from service.ops.hosting.opening import open_for_moves
from service.settings import Settings
from service.store import roll_call
from service.store.connection import connect
from tests.support.servers import running_redis, wait_until


def test_an_open_port_is_waited_for_even_with_no_web_process_and_a_dead_one_is_not(monkeypatch):
    monkeypatch.setattr(roll_call, "LOOK_SECONDS", 0.2)
    monkeypatch.setattr(roll_call, "GONE_SECONDS", 1)
    with running_redis() as url, connect(url) as redis:
        roll = roll_call.RollCall(redis)
        roll.join("a machine that crashed")
        ports = Settings(url, port=1), Settings(url, port=2)
        with open_for_moves(ports[0]), open_for_moves(ports[1]):
            wait_until(lambda: roll.alive() == dict.fromkeys(map(roll_call.listener_name, ports), True))
            assert not roll.is_clear("table", 100, 200, wait_seconds=0)
        assert roll.is_clear("table", 100, 200, wait_seconds=0)
