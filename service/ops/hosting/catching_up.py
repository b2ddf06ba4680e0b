"""Letting gevent's loop run until it has read every request that has come so far."""

import socket
from collections.abc import Callable

# Bound before gevent patches it: this one must not give way.
from select import select

import gevent
import gevent.socket

from service.ops.hosting.listener import BACKLOG


class CatchingUp:
    def __init__(self, listener: socket.socket, accepted: Callable[[], int]) -> None:
        self._listener, self._accepted = listener, accepted
        self._in, self._out = gevent.socket.socketpair()

    def __call__(self) -> None:
        # The backlog is a queue, so it need not be empty once a whole length of it has been taken.
        enough = self._accepted() + BACKLOG
        while self._has_backlog() and self._accepted() <= enough:
            self._turn()
            if self._has_backlog():
                gevent.sleep(0)  # It may be accepted later in this very turn.
        # The second is for the rest of the first's batch, and the sleep for connections that were just taken.
        self._turn()
        self._turn()
        gevent.sleep(0)

    def _has_backlog(self) -> bool:
        return bool(select([self._listener], [], [], 0)[0])

    def _turn(self) -> None:
        """The kernel reports sockets in the order that they became readable, however many there are."""
        self._out.send(b".")
        gevent.socket.wait_read(self._in.fileno())
        self._in.recv(1)
