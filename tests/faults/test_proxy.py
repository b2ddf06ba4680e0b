"""The reverse proxy of docs/operations.md, with TLS and WebSockets."""

import ssl

import httpx
import websocket

from tests.support.api import Api, bearing, receive, refused
from tests.support.library import guest, send
from tests.support.proxy import running_nginx
from tests.support.servers import free_port


def test_a_game_is_played_through_the_printed_configuration(start_server, redis_url, tmp_path, new_device):
    http_port, https_port = free_port(), free_port()
    url = f"https://127.0.0.1:{https_port}"
    web = start_server(
        "--public-url", url, "--trusted-proxies", "127.0.0.1", command="web", redis_url=redis_url
    )
    with running_nginx(tmp_path, web.port, http_port, https_port) as certificate:
        trust, api = ssl.create_default_context(cafile=certificate), Api(url)
        api.http = httpx.Client(base_url=f"{url}/api/v1", verify=trust, timeout=30, trust_env=False)
        table = api.open_table("blackrock-city", 2)

        device = new_device(url=url, ignore_https_errors=True)
        tab = device.join(table.id, "Ann")
        table.sit("Bo")
        socket = websocket.create_connection(
            f"wss://127.0.0.1:{https_port}/api/v1{table.path}/live",
            header=bearing(table.tokens[0]),
            sslopt={"context": trust},
            timeout=30,
        )
        dealt = receive(socket)["seq"]
        tab.wait_for_seq(dealt)
        tab.press(tab.button("Pass"))
        assert receive(socket)["waiting_for"] == [1]
        socket.close()
        assert {cookie["secure"] for cookie in device.context.cookies()} == {True}

        # The largest upload gets through, to be refused in Timeglas's own words.
        assert refused(send(api, b" " * 4 * 1024 * 1024, guest(api)), 400)["code"] == "malformed"
        assert api.http.get(f"{url}/metrics").status_code == 404
        plain = api.http.get(f"http://127.0.0.1:{http_port}{table.path}?seat=0")
        assert (plain.status_code, plain.headers["Location"]) == (308, f"{url}{table.path}?seat=0")
        tab.page.close()
    assert (tmp_path / "access.log").read_text() == ""
