"""Where a request comes from. A forwarded header is believed only from a proxy that has been named."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment


class BehindProxies:
    """Puts the client's address and scheme in place of the proxy's."""

    def __init__(self, app: WSGIApplication, proxies: Sequence[str]) -> None:
        self._app = app
        self._networks = [ip_network(proxy) for proxy in proxies]
        self._is_proxy = lru_cache(4096)(self._is_named)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._is_proxy(environ.get("REMOTE_ADDR", "")):
            # Each proxy adds its own peer at the end. Whatever is before the first stranger is their word.
            for hop in reversed(environ.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if _address(hop := hop.strip()) is None:
                    break
                environ["REMOTE_ADDR"] = hop
                if not self._is_proxy(hop):
                    break
            scheme = environ.get("HTTP_X_FORWARDED_PROTO", "").rpartition(",")[2].strip()
            if scheme in ("http", "https"):
                environ["wsgi.url_scheme"] = scheme
        return self._app(environ, start_response)

    def _is_named(self, peer: str) -> bool:
        address = _address(peer)
        return address is not None and any(address in network for network in self._networks)


@lru_cache(4096)
def network_of(peer: str | None) -> str:
    """What a limit counts by: an IPv4 address, or an IPv6 /64, since one household has a whole one."""
    address = _address(peer or "")
    if isinstance(address, IPv6Address):
        return str(IPv6Address(int(address) >> 64 << 64))
    return str(address or "unknown")


@lru_cache(4096)
def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return (address.ipv4_mapped if isinstance(address, IPv6Address) else None) or address
