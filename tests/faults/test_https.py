"""`--domain`, with the real Caddy and a certificate authority on loopback. No test asks a public one."""

import errno
import json
import socket
import ssl

import httpx
import psutil
import pytest

from service.context import Context
from service.ops.hosting import caddy
from service.ops.hosting.certificate import CertificateWatch
from service.ops.hosting.console import HostingError
from service.settings import Settings
from service.store import keys
from service.store.reports import HttpsReport
from tests.support.authority import DOMAIN, running_pebble
from tests.support.processes import children_named, is_alive
from tests.support.proxy import play_through_proxy
from tests.support.servers import free_port, run_timeglas, wait_until


@pytest.fixture
def ports():
    return free_port(), free_port()


def flags(http_port, https_port):
    return ["--domain", DOMAIN, "--http-port", http_port, "--https-port", https_port]


def report(url):
    return Context(Settings(url)).side_store.value(keys.HTTPS, HttpsReport).get()


def test_a_game_is_played_with_a_real_certificate(start_server, tmp_path, ports, new_device):
    url = f"https://{DOMAIN}:{ports[1]}"
    with running_pebble(tmp_path, *ports) as pebble:
        server = start_server(*flags(*ports), *pebble.flags, "--public-url", url)
        wait_until(lambda: "has a new certificate" in server.output())
    trust = ssl.create_default_context(cadata=pebble.root)
    table = play_through_proxy(url, f"http://{DOMAIN}:{ports[0]}", trust, new_device)
    api = table.api

    for path in ("/metrics", "/%6Detrics", "//metrics", "/metrics/", "/metrics."):
        assert "timeglas_" not in api.http.get(url + path, follow_redirects=True).text
    [proxy] = children_named(server, "caddy.json")
    held = [
        one for one in proxy.net_connections("all") if one.status in (psutil.CONN_LISTEN, psutil.CONN_NONE)
    ]
    assert {one.laddr for one in held} == {("127.0.0.1", port) for port in ports}
    assert wait_until(lambda: report(server.redis_url).valid_until)

    # It is supervised, and keeps its certificate: the authority is gone by now.
    proxy.kill()
    wait_until(lambda: answers(api))
    [proxy] = children_named(server, "caddy.json")
    server.stop()
    assert not is_alive(proxy)
    assert table.id not in (server.data_dir / "caddy/caddy.log").read_text()


def answers(api):
    try:
        return api.get("/server").is_success
    except httpx.TransportError:
        return False


def test_a_name_that_does_not_lead_here_is_explained(start_server, tmp_path, ports):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with running_pebble(tmp_path, *[closed.getsockname()[1]] * 2) as pebble:
            server = start_server(*flags(*ports), *pebble.flags)
            wait_until(lambda: "Timeglas keeps trying" in server.output())
    assert f"{DOMAIN} does not lead to this machine. Check that the name points at" in server.output()
    assert wait_until(lambda: report(server.redis_url).trouble) == "elsewhere"
    assert f"Other devices  https://{DOMAIN}\n" in server.output()


@pytest.mark.parametrize(
    ("error", "words"),
    [
        ("HTTP 400 urn:ietf:params:acme:error:dns - DNS problem: NXDOMAIN", "has no address on the internet"),
        (
            "HTTP 403 urn:ietf:params:acme:error:unauthorized - Invalid response",
            "does not lead to this machine",
        ),
        ("HTTP 429 urn:ietf:params:acme:error:rateLimited - too many", "too often"),
        ("HTTP 400 urn:ietf:params:acme:error:rejectedIdentifier - forbidden", "has refused"),
        ("performing request: dial tcp: connection refused", "cannot be reached"),
    ],
)
def test_each_refusal_is_explained_once(club, tmp_path, capsys, error, words):
    line = json.dumps({"msg": "could not get certificate from issuer", "error": error})
    (tmp_path / "caddy.log").write_text(f"not JSON\n{line}\n{line}\n")
    CertificateWatch(Settings(club.ctx.settings.redis_url, domain=DOMAIN), tmp_path).look()
    assert capsys.readouterr().err.count(words) == 1


def test_a_port_that_cannot_be_had_is_explained_before_anything_starts(tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        authority = ["--acme-directory", "https://127.0.0.1:1/dir"]
        done = run_timeglas(
            "serve", "--port", 0, "--data-dir", tmp_path, *flags(free_port(), busy), *authority
        )
    assert done.stderr.startswith(f"Error: HTTPS needs port {busy}, which another program is using.")

    def forbid(host, port):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(caddy, "bind", forbid)
    with pytest.raises(HostingError, match=r"port 80, which this user may not use.*`service`.*--http-port"):
        caddy.require_ports(Settings(domain=DOMAIN))


def test_the_domain_sets_the_public_address_and_the_trusted_proxy():
    settings = caddy.behind_caddy(
        Settings.from_texts({"domain": "https://Spil.Example.org/", "host": "0.0.0.0"})
    )
    assert (settings.public_url, settings.trusted_proxies) == ("https://spil.example.org", ("127.0.0.1/32",))
    with pytest.raises(HostingError, match="only on your own network"):
        caddy.behind_caddy(Settings(domain="attic.local"))
    with pytest.raises(HostingError, match="Leave --public-url out"):
        caddy.behind_caddy(Settings(domain="spil.example.org", public_url="http://192.168.1.20:8000"))


@pytest.mark.parametrize(
    "name", ["192.168.1.20", "games", "a.example:8443", "a.example/x", "*.a.example", "{x}.a.b"]
)
def test_only_a_name_is_a_domain(name):
    with pytest.raises(ValueError, match="give a name such as"):
        Settings.from_texts({"domain": name})


def test_with_an_authority_named_no_other_is_ever_asked(tmp_path):
    settings = Settings(domain=DOMAIN, acme_directory="https://127.0.0.1:1/dir")
    policies = caddy.configuration(settings, tmp_path)["apps"]["tls"]["automation"]["policies"]
    asked = {issuer[which] for one in policies for issuer in one["issuers"] for which in ("ca", "test_ca")}
    assert (asked, policies[-1]["subjects"]) == ({settings.acme_directory}, [])
