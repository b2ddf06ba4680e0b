"""Finds the primary through Redis Sentinel, and leaves it as soon as another has taken over."""

import socket
import threading
import time
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urlencode, urlsplit
from weakref import WeakKeyDictionary

import redis
from redis.backoff import NoBackoff
from redis.connection import parse_url
from redis.retry import Retry
from redis.sentinel import MasterNotFoundError, Sentinel

PORT = 26379
ANSWER_SECONDS = 0.5
LOOK_SECONDS = 0.5

Address = tuple[str, int]


class PrimaryFinder:
    """A primary that has been replaced may hang, or go on taking writes, so its sockets are cut from here."""

    def __init__(self, hosts: str, name: str, **access: Any) -> None:
        places = [urlsplit(f"//{host}") for host in hosts.split(",")]
        if not name or not all(place.hostname for place in places):
            raise ValueError("a Sentinel URL needs its hosts and the primary's name")
        self._name = unquote(name)
        self._sentinels = Sentinel(
            [(str(place.hostname), place.port or PORT) for place in places],
            sentinel_kwargs={
                "protocol": 2,
                # The next Sentinel is the retry. Some versions of redis-py would wait seconds on a dead one.
                "retry": Retry(NoBackoff(), retries=0),
                "socket_timeout": ANSWER_SECONDS,
                "socket_connect_timeout": ANSWER_SECONDS,
                **access,
            },
        )
        self._sockets: WeakKeyDictionary[socket.socket, Address] = WeakKeyDictionary()
        self._lock = threading.Lock()
        self._looking = False

    def primary(self) -> Address:
        try:
            host, port = self._sentinels.discover_master(self._name)
        except MasterNotFoundError as error:
            # Its own text lists the whole set-up of every Sentinel.
            if "AuthenticationError" in str(error):
                raise redis.ConnectionError("the Sentinels want another sentinel_password") from None
            raise redis.ConnectionError(f"no Sentinel names a working primary for {self._name!r}") from None
        return host, port

    def follow(self, connected: socket.socket, address: Address) -> None:
        with self._lock:
            self._sockets[connected] = address
            if not self._looking:
                self._looking = True
                threading.Thread(target=self._look, daemon=True).start()

    def _look(self) -> None:
        while self._has_sockets():
            with suppress(redis.RedisError):
                self._cut_all_but(self.primary())
            time.sleep(LOOK_SECONDS)

    def _has_sockets(self) -> bool:
        with self._lock:
            self._looking = any(each.fileno() >= 0 for each in self._sockets)
            return self._looking

    def _cut_all_but(self, primary: Address) -> None:
        with self._lock:
            stale = [each for each, address in self._sockets.items() if address != primary]
        for each in stale:
            # Unlike closing it, this wakes whoever is waiting on it, with an ordinary lost connection.
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)


class PrimaryConnection(redis.Connection):
    def __init__(self, finder: PrimaryFinder, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._finder = finder

    def _connect(self) -> socket.socket:
        """No public method gives the socket, which is needed to leave a primary that hangs."""
        self.host, self.port = address = self._finder.primary()
        connected: socket.socket = super()._connect()  # type: ignore[no-untyped-call]
        self._finder.follow(connected, address)
        return connected


class SecurePrimaryConnection(PrimaryConnection, redis.SSLConnection):
    pass


def through_sentinels(url: str, query: dict[str, str]) -> tuple[str, dict[str, Any]]:
    """For `redis+sentinel://HOSTS/NAME/DB`: a plain URL and pool options. Takes its own out of `query`."""
    parts = urlsplit(url)
    scheme = parts.scheme.removesuffix("+sentinel")
    login, at, hosts = parts.netloc.rpartition("@")
    name, _, database = parts.path.removeprefix("/").partition("/")
    if database and not database.isdecimal():
        raise ValueError("a database is a number")
    access: dict[str, Any] = {word: query.pop(f"sentinel_{word}", None) for word in ("username", "password")}
    if scheme == "rediss":
        # As the primary's are read, so that "false" is false.
        typed = parse_url(f"rediss://primary?{urlencode(query)}")  # type: ignore[no-untyped-call]
        access |= {"ssl": True} | {word: value for word, value in typed.items() if word.startswith("ssl_")}
    return f"{scheme}://{login}{at}primary/{database}", {
        "connection_class": SecurePrimaryConnection if scheme == "rediss" else PrimaryConnection,
        "finder": PrimaryFinder(hosts, name, **access),
    }
