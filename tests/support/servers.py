"""Real servers for tests: Redis alone, and `timeglas` with everything it starts."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
import redis

from service.ops.hosting.child import Child
from service.ops.hosting.redis_program import find_redis
from service.store.connection import connect
from service.store.formats import mark_current

ROOT = Path(__file__).parents[2]
TIMEGLAS = [sys.executable, "-m", "service.cli"]


def wait_until(condition, timeout=30, interval=0.02):
    """The first true value that `condition()` gives. Fails the test if there is none in time."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() >= deadline:
            code = getattr(condition, "__code__", None)
            waited_for = f"{code.co_filename}:{code.co_firstlineno}" if code else condition
            pytest.fail(f"Still not true after {timeout} s: {waited_for}")
        time.sleep(interval)
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(extra=None):
    """This process's environment, without the settings of whoever runs the tests."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("TIMEGLAS_")}
    if folder := os.environ.get("TIMEGLAS_DATA_DIR"):
        kept["TIMEGLAS_DATA_DIR"] = folder
    # So that no mistake in a test can reach a public certificate authority.
    kept["TIMEGLAS_ACME_DIRECTORY"] = "https://127.0.0.1:1/directory"
    return kept | (extra or {})


def run_timeglas(*arguments, env=None):
    """Run a command that ends by itself."""
    command = [*TIMEGLAS, *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment(env), capture_output=True, text=True, timeout=60)


def answers(url):
    try:
        with connect(url) as client:
            return client.ping()
    except redis.AuthenticationError:
        return True
    except redis.RedisError:
        return False


@contextmanager
def running_redis(*flags):
    """The URL of a new Redis that keeps nothing on disk, unless `flags` say so."""
    # Not pytest's folder, whose path can be too long for a socket.
    with tempfile.TemporaryDirectory(prefix="timeglas-test-", dir="/tmp") as folder:
        path = Path(folder, "redis.sock")
        command = [
            find_redis().path,
            "--port",
            0,
            "--unixsocket",
            path,
            "--dir",
            folder,
            "--save",
            "",
            *flags,
        ]
        child = Child("Redis", list(map(str, command)), {"LC_ALL": "C"}, log=Path(folder, "redis.log"))
        child.start()
        try:
            wait_until(lambda: answers(f"unix://{path}"))
            # As a server would, or whatever a test stores would be taken for an earlier release's.
            with suppress(redis.AuthenticationError), connect(f"unix://{path}") as client:
                mark_current(client)
            yield f"unix://{path}"
        finally:
            child.kill()


class Server:
    """One `timeglas serve`, `web` or `worker`. It takes a free port, and keeps it across restarts."""

    def __init__(
        self, folder, *flags, command="serve", env=None, data_dir=None, redis_url=None, port=0, checkout=None
    ):
        """`checkout` is another than this one, with a .venv of its own."""
        self._root = checkout or ROOT
        self._program = [checkout / ".venv/bin/python", *TIMEGLAS[1:]] if checkout else TIMEGLAS
        self.command, self.flags, self.env, self.port = command, flags, env, port
        self.data_dir = data_dir or folder / "data"
        self.process = None
        if redis_url:
            # The tests' Redis keeps nothing on disk.
            self.env = {"TIMEGLAS_ALLOW_UNSAFE_REDIS": "on", "TIMEGLAS_DATA_DIR": str(self.data_dir)} | (
                env or {}
            )
        self._outside_redis = redis_url
        self._log = folder / "output.txt"
        self._log.touch()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def redis_url(self):
        return self._outside_redis or json.loads((self.data_dir / "running.json").read_text())["redis_url"]

    def output(self):
        """All that it and its children have printed, over every start."""
        return self._log.read_text()

    def start(self):
        assert self._outside_redis or self.command == "serve", "web and worker need a redis_url"
        store = ["--redis-url", self._outside_redis] if self._outside_redis else ["--data-dir", self.data_dir]
        port = [] if self.command == "worker" else ["--port", self.port]
        earlier = len(self.output())
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self._program, self.command, *map(str, [*store, *port, *self.flags])],
                cwd=self._root,
                env=environment(self.env),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if "--queue" in self.flags:  # A lone worker prints nothing.
            return self
        wait_until(
            lambda: "Ctrl-C" in self.output()[earlier:] or self.process.poll() is not None, timeout=120
        )
        assert self.process.poll() is None, f"timeglas {self.command} did not start:\n{self.output()}"
        if port:
            self.port = int(re.search(r"Open +http://\S+:(\d+)", self.output()[earlier:])[1])
        return self

    def stop(self, signal_number=signal.SIGINT):
        """Press Ctrl-C, and give the exit status."""
        self.process.send_signal(signal_number)
        try:
            return self.process.wait(timeout=30)
        finally:
            self.kill()

    def kill(self):
        """`kill -9` the supervisor. Its children follow by themselves."""
        self.process.kill()
        self.process.wait()

    def restart(self):
        self.stop()
        return self.start()


@pytest.fixture(scope="session")
def redis_url():
    """A real Redis for tests that run the service in their own process."""
    with running_redis() as url:
        yield url


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A whole server that tests share, and must leave running."""
    shared = Server(tmp_path_factory.mktemp("server"), "--rate-limits", "off")
    try:
        yield shared.start()
    finally:
        shared.stop()


@pytest.fixture
def start_server(tmp_path_factory):
    """`start_server(*flags, command=, env=, data_dir=, redis_url=, port=)` starts a test's own server."""
    servers = []

    def start(*flags, **details):
        servers.append(Server(tmp_path_factory.mktemp("server"), *flags, **details))
        return servers[-1].start()

    yield start
    for started in reversed(servers):
        started.stop()
        # Shown only if the test failed.
        print(started.output())
