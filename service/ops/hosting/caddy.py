"""HTTPS for `--domain`: Caddy stands in front of the web server, and gets and renews the certificate."""

import errno
import json
import re
import socket
import time
from dataclasses import replace
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from service.http.addresses import is_this_machine_only, local_url
from service.ops.hosting import conda
from service.ops.hosting.child import Child
from service.ops.hosting.console import HostingError
from service.ops.hosting.listener import bind
from service.settings import Settings

OLDEST = (2, 10)
START_SECONDS = 60
LETS_ENCRYPT = "https://acme-v02.api.letsencrypt.org/directory"
_LOCAL_ENDINGS = {"localhost", "local", "lan", "home", "internal", "arpa", "test", "example", "invalid"}


def behind_caddy(settings: Settings) -> Settings:
    """With the public address and the trusted proxy that follow from the domain."""
    domain = str(settings.domain)
    if not settings.acme_directory and domain.rpartition(".")[2] in _LOCAL_ENDINGS:
        raise HostingError(
            f"{domain} is a name only on your own network, so it can get no certificate. "
            "--domain needs a name on the internet; at home, --lan is enough."
        )
    public_url = settings.public_url or f"https://{domain}"
    if (urlsplit(public_url).scheme, urlsplit(public_url).hostname) != ("https", domain):
        raise HostingError(f"--public-url is {public_url}, but --domain is {domain}. Leave --public-url out.")
    proxy = str(ip_network(_upstream_address(settings)))
    return replace(settings, public_url=public_url, trusted_proxies=(*settings.trusted_proxies, proxy))


def require_ports(settings: Settings) -> None:
    """Caddy would fail less plainly, or share a port with another Caddy."""
    for port, flag in ((settings.http_port, "--http-port"), (settings.https_port, "--https-port")):
        try:
            bind(_interface(settings) or "0.0.0.0", port).close()
        except OSError as error:
            other_port = f"have your router forward it to another port, and name that in {flag}"
            if error.errno == errno.EACCES:
                raise HostingError(
                    f"HTTPS needs port {port}, which this user may not use. Install Timeglas as a service, "
                    f"which may: run the same command with `service` before the flags. Or {other_port}."
                ) from None
            cause = "another program is using" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise HostingError(
                f"HTTPS needs port {port}, which {cause}. Stop any other web server, or {other_port}."
            ) from None


def caddy_child(settings: Settings, folder: Path) -> Child:
    """`folder` is where it keeps the certificate and its key."""
    program, file, log = find_caddy(), folder / "caddy.json", folder / "caddy.log"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        text = json.dumps(configuration(settings, folder), indent=2)
        # One that is right is left alone, since the disk may be full.
        if not file.exists() or file.read_bytes() != text.encode():
            file.write_bytes(text.encode())
        log.write_bytes(b"")
    except OSError as error:
        raise HostingError(f"Cannot write to {folder}: {error.strerror}.") from None
    home = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    return Child("Caddy", [str(program), "run", "--config", str(file)], home, log=log)


def wait_until_listening(caddy: Child, settings: Settings) -> None:
    while caddy.is_running and time.monotonic() < caddy.started_at + START_SECONDS:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", settings.https_port)) == 0:
                return
        time.sleep(0.05)
    raise HostingError(f"Caddy, which serves HTTPS, did not start: {caddy.last_words} (see {caddy.log})")


def configuration(settings: Settings, folder: Path) -> dict[str, Any]:
    interface, ours = _interface(settings), {"host": [settings.domain]}
    address = _upstream_address(settings)
    upstream = {"dial": f"[{address}]:{settings.port}" if ":" in address else f"{address}:{settings.port}"}
    to_https = {"Location": [f"{settings.public_url}{{http.request.uri}}"]}

    def answer(status: int, **more: object) -> list[object]:
        return [{"handler": "static_response", "status_code": status, **more}]

    secure = {
        "listen": [f"{interface}:{settings.https_port}"],
        # HTTP/3 would need a third port opened.
        "protocols": ["h1", "h2"],
        "automatic_https": {"disable_redirects": True},
        "routes": [
            {"match": [{"path": ["/metrics"]}], "handle": answer(404)},
            {"match": [ours], "handle": [{"handler": "reverse_proxy", "upstreams": [upstream]}]},
        ],
    }
    plain = {
        "listen": [f"{interface}:{settings.http_port}"],
        "routes": [{"match": [ours], "handle": answer(308, headers=to_https)}],
    }
    return {
        "admin": {"disabled": True, "config": {"persist": False}},
        "storage": {"module": "file_system", "root": str(folder)},
        # The other logs quote visitors' addresses, and a table's address is the right to watch it.
        "logging": {"logs": {"default": {"include": ["tls.obtain", "tls.renew"]}}},
        "apps": {
            "http": {
                "http_port": settings.http_port,
                "https_port": settings.https_port,
                "grace_period": "500ms",
                "servers": {"secure": secure, "plain": plain},
            },
            # A policy for every name, so that Caddy falls back on no authority of its own choice.
            "tls": {
                "automation": {"policies": [_policy(settings, [settings.domain]), _policy(settings, [])]}
            },
        },
    }


def _policy(settings: Settings, names: list[str | None]) -> dict[str, Any]:
    issuer: dict[str, Any] = {"module": "acme", "ca": settings.acme_directory or LETS_ENCRYPT}
    if settings.acme_directory:
        # Or it would try again at Let's Encrypt's staging server.
        issuer["test_ca"] = settings.acme_directory
    if settings.acme_root:
        issuer["trusted_roots_pem_files"] = [settings.acme_root]
    issuer["challenges"] = {
        "http": {"alternate_port": settings.http_port},
        "tls-alpn": {"alternate_port": settings.https_port},
        "bind_host": _interface(settings),
    }
    return {"subjects": names, "issuers": [issuer]}


def find_caddy() -> Path:
    needed = f"Caddy {OLDEST[0]}.{OLDEST[1]} or later"
    try:
        return conda.found_or_installed(_choose, "caddy", f">={OLDEST[0]}.{OLDEST[1]},<3", needed)
    except OSError as error:
        raise HostingError(
            f"HTTPS needs {needed}, which could not be installed ({error}). Put a caddy on PATH."
        ) from None


def _choose() -> Path | None:
    for path in conda.candidates("caddy"):
        found = re.match(rb"v?2\.(\d+)\.", conda.version_text(path))
        if found and int(found[1]) >= OLDEST[1]:
            return path
    return None


def _interface(settings: Settings) -> str:
    """Nothing stands for every one."""
    return "127.0.0.1" if is_this_machine_only(str(settings.domain)) else ""


def _upstream_address(settings: Settings) -> str:
    host = str(urlsplit(local_url(settings)).hostname)
    try:
        return str(ip_address(host))
    except ValueError:
        return socket.gethostbyname(host)
