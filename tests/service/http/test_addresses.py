import ifaddr
import pytest

from service.http.addresses import invitation_base, lan_address, local_url
from service.settings import Settings

ON_LAN = Settings(host="0.0.0.0", port=8000)


@pytest.fixture
def interfaces(monkeypatch):
    """The machine's interfaces, as a dict from name to address that the test may change."""
    present = {"lo": "127.0.0.1", "wlan0": "192.168.1.20"}

    def adapters():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in present.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", adapters)
    return present


def test_the_public_url_wins_over_everything(interfaces):
    settings = Settings(host="0.0.0.0", public_url="https://games.example.org/")
    assert invitation_base(settings, "http://192.168.1.20:8000/") == "https://games.example.org"


def test_an_address_that_the_browser_reached_over_the_network_is_kept(interfaces):
    assert invitation_base(ON_LAN, "http://attic.local:8000/") == "http://attic.local:8000"


@pytest.mark.parametrize("name", ["localhost", "LOCALHOST.", "a.localhost", "127.0.0.2", "[::1]", "0.0.0.0"])
def test_a_host_on_loopback_invites_to_the_network_address(interfaces, name):
    assert invitation_base(ON_LAN, f"http://{name}:8000/") == "http://192.168.1.20:8000"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
def test_a_server_on_loopback_has_no_invitation(interfaces, host):
    assert invitation_base(Settings(host=host), "http://localhost:8000/") is None


def test_a_server_on_one_interface_invites_to_that_one(interfaces):
    assert invitation_base(Settings(host="10.0.0.5", port=80), "http://localhost/") == "http://10.0.0.5"


def test_the_invitation_follows_an_address_that_changes(interfaces):
    assert invitation_base(ON_LAN, "http://localhost:8000/") == "http://192.168.1.20:8000"
    interfaces["wlan0"] = "192.168.1.77"
    assert invitation_base(ON_LAN, "http://localhost:8000/") == "http://192.168.1.77:8000"
    del interfaces["wlan0"]
    assert invitation_base(ON_LAN, "http://localhost:8000/") is None


@pytest.mark.parametrize(
    ("present", "expected"),
    [
        ({"docker0": "172.17.0.1", "eth0": "172.20.1.9"}, "172.20.1.9"),
        ({"virbr0": "192.168.122.1", "tun0": "10.8.0.2", "wlp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"bridge100": "192.168.64.1", "utun3": "100.64.0.3", "en0": "192.168.0.4"}, "192.168.0.4"),
        ({"eth0": "203.0.113.5", "eth1": "192.168.0.4"}, "192.168.0.4"),
        ({"docker0": "172.17.0.1", "eth0": "203.0.113.5"}, "203.0.113.5"),
        ({"eth0": "169.254.3.4", "wlan0": ("fe80::1", 0, 2), "wg0": "10.9.0.2"}, "10.9.0.2"),
    ],
)
def test_a_real_private_interface_is_preferred(interfaces, present, expected):
    interfaces.clear()
    interfaces.update(present)
    assert lan_address() == expected


@pytest.mark.parametrize(
    ("host", "url"),
    [("0.0.0.0", "http://127.0.0.1:8000"), ("::", "http://127.0.0.1:8000"), ("::1", "http://[::1]:8000")],
)
def test_the_local_address_is_one_that_a_browser_opens(host, url):
    assert local_url(Settings(host=host)) == url
