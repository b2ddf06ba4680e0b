"""Room for sockets in one web process. Spectators are turned away while players still get in."""

import resource
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from events.errors import TooFast
from events.refusal import N_

CONNECTIONS = 10_000
OWN_FILES = 200
"""What the process needs besides, most of it for connections to Redis."""
SOCKETS_AN_ADDRESS = 1000
SOCKETS_A_SEAT = 5
"""These get in past the spectators' limits. A seat's further sockets count as spectators'."""
RETRY_SECONDS = 10


class SocketRoom:
    def __init__(self, counts_addresses: bool = True) -> None:
        files, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
        connections = CONNECTIONS if files < 0 else min(max(files - OWN_FILES, files // 4), CONNECTIONS)
        # The last fifth is never given to sockets, so that a move can always be sent.
        self.for_anyone, self.for_players = connections * 6 // 10, connections * 8 // 10
        self.open = 0
        self._an_address = SOCKETS_AN_ADDRESS if counts_addresses else connections
        self._held: Counter[str] = Counter()

    @contextmanager
    def place(self, network: str, seats: Sequence[str]) -> Iterator[None]:
        """`seats` names those that the socket is for, each in a way that no other table shares."""
        seated = any(self._held[seat] < SOCKETS_A_SEAT for seat in seats)
        if self._held[network] >= self._an_address * (2 if seated else 1):
            raise _no_room(N_("Too many tables are being watched from your network. Close some tabs."))
        if self.open >= (self.for_players if seated else self.for_anyone):
            raise _no_room(N_("The server has no room for another live connection. Try again shortly."))
        self._count([network, *seats], 1)
        try:
            yield
        finally:
            self._count([network, *seats], -1)

    def _count(self, holders: Sequence[str], change: int) -> None:
        self.open += change
        for holder in holders:
            self._held[holder] += change
            if not self._held[holder]:
                del self._held[holder]


def _no_room(message: str) -> TooFast:
    return TooFast(message, limit="sockets", retry_after=RETRY_SECONDS)
