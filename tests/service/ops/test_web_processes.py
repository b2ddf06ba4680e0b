"""Several web processes at one port."""

import resource
from contextlib import ExitStack

import pytest
import websocket
from prometheus_client.parser import text_string_to_metric_families

from service.context import Context
from service.http import rates
from service.http.socket_room import SOCKETS_AN_ADDRESS
from service.settings import Settings
from service.store.rate_windows import RateWindows
from service.store.roll_call import listener_name
from tests.faults.bids import Bid, sleep_until
from tests.support.api import Api, Table, ok, receive, refused
from tests.support.processes import children_named, descendants, is_alive, suspended
from tests.support.servers import Server, run_timeglas, wait_until

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def pair(tmp_path_factory):
    """Whatever the tests did to it, Ctrl-C must end all of it."""
    server = Server(tmp_path_factory.mktemp("pair"), "--web-processes", 2).start()
    server.ctx = Context(Settings(server.redis_url, port=server.port))
    try:
        yield server
        started = descendants(server)
    finally:
        status = server.stop()
    assert status == 0
    wait_until(lambda: not any(map(is_alive, started)))
    assert "Traceback" not in server.output()


def both(server):
    [master] = children_named(server, "web_process")
    return [process for process in master.children() if is_alive(process)]


def only(server, process):
    """Meanwhile, that one takes every new connection."""
    return suspended(*(other for other in both(server) if other != process))


def client_of(server, process):
    api = Api(server.url)
    with only(server, process):
        ok(api.get("/server"))
    return api


def test_both_answer_once_the_address_is_printed(pair):
    assert "  Web processes  2\n" in pair.output()
    assert pair.ctx.roll_call.answering(listener_name(pair.ctx.settings)) == len(both(pair)) == 2


@pytest.mark.parametrize("count", ["0", "33"])
def test_a_count_that_cannot_be_meant_is_refused(tmp_path, count):
    result = run_timeglas("serve", "--data-dir", tmp_path, "--web-processes", count)
    assert result.returncode == 2
    assert f"'{count}' is not a number from 1 to 32" in result.stderr


def test_seats_at_the_two_see_each_other_and_are_counted_together(pair):
    table = Api(pair.url).table("blackrock-city", 2)
    sockets = []
    for seat, process in enumerate(both(pair)):
        with only(pair, process):
            sockets.append(table.socket(seat))
            receive(sockets[-1])

    def connected():
        return pair.ctx.hub.presence.connected(table.id, pair.ctx.store.load(table.id).roster)

    def figure(name):
        families = text_string_to_metric_families(table.api.http.get(f"{pair.url}/metrics").text)
        return sum(sample.value for family in families for sample in family.samples if sample.name == name)

    assert connected() == {0, 1}
    moves = figure("timeglas_moves_total")
    for seat, process in enumerate(both(pair)):
        seq = Table(client_of(pair, process), table.id, tokens=table.tokens).move(seat, {"type": "pass"})[
            "seq"
        ]
        for socket in sockets:
            wait_until(lambda socket=socket, seq=seq: receive(socket)["seq"] == seq)
    wait_until(
        lambda: (figure("timeglas_sockets"), figure("timeglas_moves_total")) == (2, moves + 2), 30, 0.2
    )
    sockets.pop().close()
    wait_until(lambda: connected() == {0})
    sockets.pop().close()


def test_the_two_share_a_rate(pair):
    one, other = (client_of(pair, process) for process in both(pair))
    RateWindows(pair.ctx.store).spend(
        "guests", rates.GUESTS.most, rates.WINDOW_MINUTES, "127.0.0.1", rates.GUESTS.most - 1
    )
    ok(one.post("/guests", {"name": "Gus"}), 201)
    refused(other.post("/guests", {"name": "Gus"}), 429)


def test_each_keeps_its_own_room_from_being_filled_by_one_address(pair):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    table = Api(pair.url).table("blackrock-city", 2)
    full, other = both(pair)
    with ExitStack() as sockets:
        with only(pair, full):
            for _ in range(SOCKETS_AN_ADDRESS):
                sockets.callback(table.socket().shutdown)
            with pytest.raises(websocket.WebSocketBadStatusException, match="429"):
                table.socket()
            sockets.callback(table.socket(0).shutdown)
        with only(pair, other):
            sockets.callback(table.socket().shutdown)


def test_a_punctual_bid_stands_whichever_holds_it_unread(pair):
    for frozen in both(pair):
        with only(pair, frozen):
            bid = Bid(pair, seconds=2).start_timer()
        with suspended(frozen):
            bid.send()
            assert bid.sent < bid.deadline
            # The other is awake and answers the roll call, and the timers' worker asks again and again.
            sleep_until(bid.deadline + 400)
        assert (bid.status(), bid.stands()) == (200, True)


def test_a_punctual_bid_stands_in_the_backlog_of_both(pair):
    bids = [Bid(pair, connection="new", seconds=2).start_timer() for _ in range(2)]
    with suspended(*both(pair)):
        for bid in bids:
            bid.send()
            assert bid.sent < bid.deadline
        sleep_until(bids[-1].deadline + 200)
    assert [(bid.status(), bid.stands()) for bid in bids] == [(200, True)] * 2


def test_one_that_dies_is_replaced_while_the_other_serves_and_timers_then_run_out(pair):
    doomed, spared = both(pair)
    table = client_of(pair, spared).table("blackrock-city", 2, hourglass_seconds=1)
    doomed.kill()
    wait_until(lambda: table.view() and doomed not in both(pair) and len(both(pair)) == 2)
    wait_until(lambda: pair.ctx.roll_call.answering(listener_name(pair.ctx.settings)) == 2)
    table.move(1, {"type": "hourglass"})
    wait_until(lambda: table.view()["deadlines"]["hourglass"] is None)
    assert spared in both(pair)
    assert "TimerRestarted" not in [event["type"] for event in table.events()]
