"""A real server set up for the public, with a cap on its web process's memory and processor time."""

import resource
import sys
from contextlib import ExitStack, contextmanager
from itertools import count

import psutil
import pytest

from service.context import Context
from service.settings import Settings
from tests.support import servers
from tests.support.api import Api
from tests.support.processes import children_named
from tests.support.servers import Server, running_redis

PASSPHRASE = "blå sild 🐟"
MEMORY_BYTES = 600_000_000
PROCESSOR_SECONDS = 40
_addresses = (f"192.0.2.{n}" for n in count(1))


class Visitor(Api):
    """Comes through the proxy from an address of their own, and knows the passphrase."""

    def __init__(self, server, passphrase=PASSPHRASE, address=None):
        super().__init__(server.url)
        self.address = address or next(_addresses)
        self.http.headers["X-Forwarded-For"] = self.address
        if passphrase:
            self.http.headers.encoding = "utf-8"
            self.http.headers["Timeglas-Passphrase"] = passphrase

    def page(self, method, path, **request):
        return self.http.request(method, self.url + path, **request)


@contextmanager
def capped(server):
    server.start().passphrase = PASSPHRASE
    try:
        [master] = children_named(server, "web_process")
        [server.web] = master.children()
        if sys.platform == "linux":
            server.web.rlimit(resource.RLIMIT_AS, (MEMORY_BYTES,) * 2)
            server.web.rlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS,) * 2)
        yield server
        assert server.web.status() != psutil.STATUS_ZOMBIE
    finally:
        server.stop()


@pytest.fixture(scope="package")
def public_store():
    with running_redis() as url:
        yield Context(Settings(url))


@pytest.fixture(scope="package")
def public(tmp_path_factory, public_store):
    flags = "--passphrase", PASSPHRASE, "--trusted-proxies", "127.0.0.1,10.0.0.0/8", "--log-format", "json"
    url = public_store.settings.redis_url
    with capped(Server(tmp_path_factory.mktemp("public"), *flags, redis_url=url)) as server:
        yield server


@pytest.fixture(scope="package")
def plain(tmp_path_factory, public_store):
    """A second web process on the same Redis, open to all, with files for only 100 connections."""
    url = public_store.settings.redis_url
    with pytest.MonkeyPatch.context() as patch, ExitStack() as stack:
        patch.setattr(servers, "TIMEGLAS", ["sh", "-c", 'ulimit -n 300; exec "$@"', "sh", *servers.TIMEGLAS])
        server = stack.enter_context(
            capped(Server(tmp_path_factory.mktemp("plain"), "--no-passphrase", command="web", redis_url=url))
        )
        patch.undo()
        yield server


@pytest.fixture
def new_visitor(public):
    return lambda server=public, **details: Visitor(server, **details)


@pytest.fixture
def visitor(new_visitor):
    return new_visitor()
