"""Servers with nothing on them yet, and games to put there."""

from functools import cache

import pytest

from service.settings import Settings
from service.store.entries import as_json
from service.store.formats import mark_current
from tests.support.api import Api, bearing, ok
from tests.support.games import finished_game
from tests.support.records import SERVER, record_of
from tests.support.servers import running_redis
from viewer.app import create_app


class Club(Api):
    """The app in this process, on a Redis of its own."""

    def __init__(self, redis_url, **settings):
        self.app = create_app(Settings(redis_url=redis_url, rate_limits=False, **settings))
        self.ctx = self.app.extensions["timeglas"]
        self.redis = self.ctx.redis
        super().__init__(app=self.app)

    def empty(self):
        """A new signing key is made too."""
        self.redis.flushall()
        mark_current(self.redis)
        settings = self.ctx.settings
        vars(self.ctx).clear()
        self.ctx.__init__(settings)
        return self

    def everything(self):
        """All that is stored, as text."""
        read = {
            b"string": self.redis.get,
            b"hash": self.redis.hgetall,
            b"list": lambda key: self.redis.lrange(key, 0, -1),
            b"set": lambda key: sorted(self.redis.smembers(key)),
            b"zset": lambda key: self.redis.zrange(key, 0, -1, withscores=True),
            b"stream": lambda key: [as_json(fields[b"event"]) for _, fields in self.redis.xrange(key)],
        }
        return repr(
            [(key, read[self.redis.type(key)](key)) for key in sorted(self.redis.scan_iter(count=1000))]
        )

    def browser(self, table=None, token=None):
        """A person on the pages, who holds what that token opens."""
        client = self.app.test_client()
        if table:
            assert client.post(f"{table.path}/claim", data={"secret": token}).status_code == 303
        return client


def guest(api, name="Gus"):
    return ok(api.post("/guests", {"name": name}), 201)["token"]


def send(api, record, token, **query):
    """Imports a record, or these very bytes."""
    body = {"content": record} if isinstance(record, bytes) else {"json": record}
    return api.http.post("/records", params=query, headers=bearing(token), **body)


def ended_table(api, names=("Ann", "Bo")):
    """One bid, and then everyone passes."""
    table = api.table("blackrock-city", len(names), names)
    table.move(0, bid(2))
    table.play(choose=lambda legal, dice: {"type": "pass"})
    return table


def annotate(table, token, seq, text, **more):
    return ok(table.api.post(f"{table.path}/annotations", {"seq": seq, "text": text, **more}, token), 201)


def vary(table, token, seq, title, moves):
    """A variation of these (seat, move) pairs."""
    body = {"seq": seq, "title": title, "moves": [{"seat": seat, "move": move} for seat, move in moves]}
    return ok(table.api.post(f"{table.path}/variations", body, token), 201)


def annotate_line(table, token, line, ply, text, **more):
    body = {"ply": ply, "text": text, **more}
    return ok(table.api.post(f"{table.path}/variations/{line['id']}/annotations", body, token), 201)


def bid(healthy):
    return {"type": "bid", "healthy": healthy, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


def notes_at(api, table_id):
    return ok(api.get(f"/tables/{table_id}/annotations"))["annotations"]


@cache
def _played(game, seats, seed):
    return finished_game(game, seats, seed=seed)


def foreign_record(game="blackrock-city", seats=2, seed=0, **changes):
    """A game that was played on another server. `changes` are sealed by that server."""
    return SERVER.seal(record_of(_played(game, seats, seed)) | changes)


@pytest.fixture(scope="session")
def clubs():
    with running_redis() as one, running_redis() as other:
        yield Club(one), Club(other)


@pytest.fixture
def club(clubs):
    return clubs[0].empty()


@pytest.fixture
def other_club(clubs):
    return clubs[1].empty()
