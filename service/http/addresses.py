"""The addresses at which people can reach this server."""

from functools import lru_cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import ifaddr

from service.settings import Settings

# In the order in which home networks use them.
_HOME_NETWORKS = (ip_network("192.168.0.0/16"), ip_network("10.0.0.0/8"), ip_network("172.16.0.0/12"))
# Containers, virtual machines and VPNs: a phone on the same Wi-Fi reaches none of them.
_VIRTUAL_INTERFACES = (
    *("docker", "br-", "veth", "cni", "flannel", "podman", "lxc", "lxd", "incus"),
    *("virbr", "vbox", "vmnet", "vnic", "bridge"),
    *("tun", "tap", "utun", "wg", "ppp", "ipsec", "tailscale", "zt", "nordlynx", "proton"),
)


def invitation_base(settings: Settings, request_host_url: str) -> str | None:
    """What to put before a path so that another device can open it, or None if no other device can."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    if not is_this_machine_only(urlsplit(request_host_url).hostname or "localhost"):
        return request_host_url.rstrip("/")
    return network_url(settings)


def follows_network(settings: Settings, request_host_url: str) -> bool:
    """Whether `invitation_base` changes when this machine's address does."""
    is_local = is_this_machine_only(urlsplit(request_host_url).hostname or "localhost")
    return is_local and not settings.public_url and is_every_interface(settings.host)


def network_url(settings: Settings) -> str | None:
    """The server's address on the local network as it is now, if it listens there."""
    if is_every_interface(settings.host):
        address = lan_address()
        return _url(address, settings.port) if address else None
    return None if is_this_machine_only(settings.host) else _url(settings.host, settings.port)


def local_url(settings: Settings) -> str:
    """The address to open on the machine that runs the server."""
    return _url("127.0.0.1" if is_every_interface(settings.host) else settings.host, settings.port)


def lan_address() -> str | None:
    """This machine's likeliest address on the local network. It is read from the system; nothing is sent."""
    candidates = [
        (adapter.name, IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    usable = [(name, ip) for name, ip in candidates if not (ip.is_loopback or ip.is_link_local)]
    return str(min(usable, key=lambda candidate: _rank(*candidate))[1]) if usable else None


def is_this_machine_only(host: str) -> bool:
    """Whether `host`, typed on another device, would mean that device itself."""
    if address := _as_address(host):
        return address.is_loopback or address.is_unspecified
    return host.lower().rstrip(".").rpartition(".")[2] == "localhost"


def _rank(interface: str, address: IPv4Address) -> tuple[bool, int]:
    ranks = (rank for rank, network in enumerate(_HOME_NETWORKS) if address in network)
    return interface.startswith(_VIRTUAL_INTERFACES), next(ranks, len(_HOME_NETWORKS))


def is_every_interface(host: str) -> bool:
    address = _as_address(host)
    return address is not None and address.is_unspecified


@lru_cache(64)
def _as_address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def _url(host: str, port: int) -> str:
    name = f"[{host}]" if ":" in host else host
    return f"http://{name}" if port == 80 else f"http://{name}:{port}"
