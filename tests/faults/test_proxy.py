"""The reverse proxy of docs/large-servers.md, with TLS and WebSockets."""

import re
import socket
import ssl

import httpx
import pytest

from tests.support.api import refused
from tests.support.library import guest, send
from tests.support.proxy import PRINTED_UPSTREAM, play_through_proxy, running_nginx
from tests.support.servers import ROOT, free_port, running_redis

SLOW_RATE = {r"rate=\d+r/s": "rate=1r/m", r"burst=\d+": "burst=3"}
"""The printed limit has room for a club, and a busy machine could not outrun it."""


def scraped_address(web_port):
    """Where Prometheus would ask, if it were set up as the manual prints."""
    [job] = re.findall(
        r"```yaml\n(scrape_configs:.*?)```", (ROOT / "docs/large-servers.md").read_text(), re.DOTALL
    )
    [target] = re.findall(r'targets: \["(.+)"\]', job)
    assert target == PRINTED_UPSTREAM
    assert not re.search("scheme|metrics_path", job), "then it is not Prometheus's default address"
    return f"http://127.0.0.1:{web_port}/metrics"


@pytest.fixture
def redis_url():
    """Not the shared one: once a web process has used a store, its deadlines wait for one to answer."""
    with running_redis() as url:
        yield url


def test_a_game_is_played_through_the_printed_configuration(redis_url, start_server, tmp_path, new_device):
    http_port, https_port = free_port(), free_port()
    url = f"https://127.0.0.1:{https_port}"
    web = start_server(
        "--public-url", url, "--trusted-proxies", "127.0.0.1", command="web", redis_url=redis_url
    )
    with running_nginx(tmp_path, web.port, http_port, https_port) as certificate:
        trust = ssl.create_default_context(cafile=certificate)
        api = play_through_proxy(url, f"http://127.0.0.1:{http_port}", trust, new_device).api

        # The largest upload gets through, to be refused in Timeglas's own words.
        assert refused(send(api, b" " * 4 * 1024 * 1024, guest(api)), 400)["code"] == "malformed"
        assert api.http.get(f"{url}/metrics").status_code == 404
        assert "# TYPE timeglas_moves_total counter" in api.http.get(scraped_address(web.port)).text
    assert (tmp_path / "access.log").read_text() == ""


def test_a_flood_is_limited_and_no_failure_puts_a_tables_address_in_a_log(tmp_path):
    http_port, https_port, path = free_port(), free_port(), "/tables/secretaddress"
    # A port that is held but does not listen: a web process that is down.
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with running_nginx(tmp_path, down.getsockname()[1], http_port, https_port, SLOW_RATE) as certificate:
            trust = ssl.create_default_context(cafile=certificate)
            with httpx.Client(
                base_url=f"https://127.0.0.1:{https_port}", verify=trust, trust_env=False
            ) as http:
                assert http.get(f"http://127.0.0.1:{http_port}{path}").status_code == 308
                assert http.post(path, content=b" " * 6 * 1024 * 1024).status_code == 413
                assert [http.get(path).status_code for _ in range(5)] == [502] * 4 + [429]
    logs = {log.name: log.read_text() for log in tmp_path.glob("*.log")}
    assert logs.keys() == {"access.log", "error.log"}
    assert not any("secretaddress" in text for text in logs.values()), logs
