"""gunicorn with gevent, on a socket that the supervisor passes down: `python -m` this module and its number.

Nothing here may import Redis or the app: gevent has to patch the standard library first, in the worker.
"""

import gc
import logging
import resource
import signal
import sys
import time
from contextlib import suppress
from typing import Any

import gevent
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.util import import_app
from gunicorn.workers.ggevent import GeventWorker

from service.http.socket_room import CONNECTIONS, OWN_FILES
from service.monitoring import logs
from service.ops.hosting.catching_up import CatchingUp
from service.settings import Settings

APP = "viewer.app:served_app()"
FAREWELL_SECONDS = 0.8


class Worker(GeventWorker):  # type: ignore[misc]
    """Leaves once its answers are sent. gunicorn's own would wait on every socket and idle connection."""

    answering = accepted = 0
    number = 0
    """What it answers the roll call by."""

    def run(self) -> None:
        # gevent runs the handler in a greenlet, where it may block. It lasts only while it is referred to.
        self.stop_signal = gevent.signal_handler(signal.SIGTERM, self._leave)
        [listener] = self.sockets
        ctx = self.wsgi.extensions["timeglas"]
        ctx.roll_call.take_place(ctx.settings, self.number)
        ctx.arrivals.keep_up(CatchingUp(listener, lambda: self.accepted))
        super().run()

    def handle(self, *arguments: Any) -> None:
        self.accepted += 1
        super().handle(*arguments)

    def handle_request(self, *arguments: Any) -> None:
        self.answering += 1
        try:
            super().handle_request(*arguments)
        finally:
            self.answering -= 1

    def _leave(self) -> None:
        self.alive = False
        deadline = time.monotonic() + FAREWELL_SECONDS
        gevent.spawn(self.wsgi.extensions["timeglas"].hub.close).join(FAREWELL_SECONDS)
        while self.answering and time.monotonic() < deadline:
            gevent.sleep(0.01)
        sys.exit(0)


class Log(Logger):  # type: ignore[misc]
    """gunicorn's lines go the same way as the app's."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.propagate = True


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(self, listener: int, processes: int) -> None:
        self.options = {
            "bind": f"fd://{listener}",
            "worker_class": Worker,
            "workers": processes,
            "pre_fork": _give_number,
            "worker_connections": CONNECTIONS,
            # Longer than clients and proxies keep a connection, so that none closes under a request.
            "keepalive": 125,
            # A browser also sends the cookies that other programs have left on this host.
            "limit_request_field_size": 65_536,
            "graceful_timeout": 1,
            "control_socket_disable": True,
            # An address may hold a private link, so there is no access log, nor warnings that quote requests.
            "accesslog": None,
            "loglevel": "error",
            "logger_class": Log,
            # The app reads forwarded headers itself, from the proxies that are named.
            "forwarded_allow_ips": "",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self.options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        # Nearly all that is made now lasts, and the collector would walk it again and again.
        gc.disable()
        app = import_app(APP)
        gc.freeze()
        # The same goes for cached tables.
        gc.set_threshold(20_000, 20, 50)
        gc.enable()
        return app


def _give_number(arbiter: Any, worker: Worker) -> None:
    """One that replaces another takes its number, so that the roll call waits for no process that is gone."""
    taken = [other.number for other in arbiter.WORKERS.values()]
    worker.number = min(range(arbiter.cfg.workers), key=taken.count)


def _without_address(record: logging.LogRecord) -> bool:
    if str(record.msg).startswith("Error handling request"):
        record.msg, record.args = "Error handling a request", ()
    return True


def _allow_many_sockets() -> None:
    """macOS starts a process with room for 256 open files, and Linux with 1,024."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = CONNECTIONS + OWN_FILES if most == resource.RLIM_INFINITY else min(CONNECTIONS + OWN_FILES, most)
    if 0 <= allowed < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


if __name__ == "__main__":
    _allow_many_sockets()
    logging.getLogger("gunicorn.error").addFilter(_without_address)
    settings = Settings.from_environment()
    logs.configure(settings.log_format)
    WebServer(int(sys.argv[1]), settings.web_processes).run()
