"""The web server's listening socket. The supervisor holds it, so requests wait out a restart of gunicorn."""

import errno
import socket
import time

from service.ops.hosting.console import HostingError

BACKLOG = 2048
# The web process of a server that was killed a moment ago may not have let go of the port yet.
LEFTOVER_SECONDS = 1.5


def listen(host: str, port: int) -> socket.socket:
    try:
        return bind(host, port)
    except (OSError, ValueError) as error:
        raise HostingError(_explain(error, host, port)) from None


def bind(host: str, port: int) -> socket.socket:
    deadline = time.monotonic() + LEFTOVER_SECONDS
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
    while True:
        try:
            return socket.create_server(address, family=family, backlog=BACKLOG, dualstack_ipv6=host == "::")
        except OSError as error:
            if error.errno != errno.EADDRINUSE or time.monotonic() >= deadline:
                raise
            time.sleep(0.05)


def _explain(error: OSError | ValueError, host: str, port: int) -> str:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Stop that one, or pass another --port."
    if number == errno.EACCES:
        return f"This user may not listen on port {port}. Pass a --port of 1024 or more."
    if number == errno.EADDRNOTAVAIL or isinstance(error, socket.gaierror | UnicodeError):
        return f"{host!r} is not an address of this machine. Check --host, or pass --lan to listen on all."
    return f"Cannot listen on {host}, port {port}: {error}."
