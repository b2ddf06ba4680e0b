"""Starting the web server and the workers as child processes."""

import http.client
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from urllib.parse import urlsplit

from service.http.addresses import local_url
from service.ops.hosting.child import Child, python_child, stop_all
from service.ops.hosting.console import HostingError
from service.settings import Settings
from service.store.connection import connect
from service.store.errors import StoreError
from service.store.roll_call import RollCall, listener_name

# With the time that Redis gets afterwards, this keeps Ctrl-C under three seconds.
STOP_SECONDS = 1.3
START_SECONDS = 120
REST_SECONDS = 15


def web_child(settings: Settings, listener: socket.socket) -> Child:
    arguments = ["service.ops.hosting.web_process", str(listener.fileno())]
    return python_child("The web server", arguments, settings.as_environment(), [listener.fileno()])


def workers_child(settings: Settings) -> Child:
    arguments = ["service.ops.hosting.worker_processes"]
    return python_child("The workers' parent", arguments, settings.as_environment())


@contextmanager
def running(children: Sequence[Child]) -> Iterator[None]:
    try:
        for child in children:
            child.start()
        yield
    finally:
        stop_all(children, grace_seconds=STOP_SECONDS)


def wait_until_answering(web: Child, settings: Settings) -> None:
    deadline = time.monotonic() + START_SECONDS
    while not _is_healthy(local_url(settings)):
        if not web.is_running:
            raise HostingError(f"{web.name} {web.fate} before it could answer.")
        if time.monotonic() >= deadline:
            raise HostingError(f"{web.name} did not answer within {START_SECONDS} seconds.")
        time.sleep(0.05)
    if settings.web_processes > 1:
        _wait_for_the_rest(settings)


def _wait_for_the_rest(settings: Settings) -> None:
    """Until all have started, a timer that runs out starts again. That is no reason not to serve."""
    deadline, name = time.monotonic() + REST_SECONDS, listener_name(settings)
    with suppress(StoreError), connect(settings.redis_url) as redis:
        while RollCall(redis).answering(name) < settings.web_processes and time.monotonic() < deadline:
            time.sleep(0.05)


def _is_healthy(url: str) -> bool:
    # Not urllib, which would ask a proxy that the environment names.
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=1)) as connection:
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
