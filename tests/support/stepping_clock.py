"""A proxy in front of a real Redis, through which its clock can be made to step."""

import socket
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from redis.connection import Connection

from service.store.connection import connect

KEY = "test:clock-step"
SHIFTED = f"local t = redis.call('TIME') return {{tostring(t[1] + (redis.call('GET', '{KEY}') or 0)), t[2]}}"
TIME, SHIFTED_TIME = (b"".join(Connection().pack_command(*c)) for c in (["TIME"], ["EVAL", SHIFTED, 0]))


def _pass_on(source, target):
    with suppress(OSError), source:
        while data := source.recv(65536):
            target.sendall(data.replace(TIME, SHIFTED_TIME))
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _serve(listener, path):
    with suppress(OSError):
        while True:
            client, redis = listener.accept()[0], socket.socket(socket.AF_UNIX)
            redis.connect(path)
            for ends in ((client, redis), (redis, client)):
                threading.Thread(target=_pass_on, args=ends, daemon=True).start()


@contextmanager
def stepping_clock(redis_url):
    """Gives the proxy's URL, and `set_ahead(seconds)`, which counts from the true time."""
    path = urlsplit(redis_url).path
    with socket.socket(socket.AF_UNIX) as listener, connect(redis_url) as redis:
        listener.bind(f"{path}.proxy")
        listener.listen()
        threading.Thread(target=_serve, args=(listener, path), daemon=True).start()
        yield f"{redis_url}.proxy", lambda seconds: redis.set(KEY, seconds)
