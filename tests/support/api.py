"""The JSON API as a client sees it: in this process (`api`), or over HTTP to a real server (`remote`)."""

import json
import random
from dataclasses import dataclass, field

import httpx
import pytest
import websocket

from service.settings import Settings
from tests.support.games import random_move
from viewer.app import create_app

NAMES = ("Ann", "Bo", "Cy", "Dea", "Eli")


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


class Api:
    def __init__(self, url="http://localhost", app=None):
        self.url = url
        transport = httpx.WSGITransport(app) if app else None
        self.http = httpx.Client(base_url=f"{url}/api/v1", transport=transport, timeout=30, trust_env=False)

    def get(self, path, token=None, **query):
        return self.http.get(path, params=query, headers=bearing(token))

    def post(self, path, body=None, token=None):
        return self.http.post(path, json=body, headers=bearing(token))

    def open_table(self, game, seats, **options):
        made = ok(self.post("/tables", {"game": game, "seats": seats, "options": options}), 201)
        return Table(self, made["id"], made["host_token"])

    def table(self, game, seats, names=NAMES, **options):
        """A table whose game has started."""
        table = self.open_table(game, seats, **options)
        for name in names[:seats]:
            table.sit(name)
        return table


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response, status):
    """The error, which must have the contract's shape."""
    error = ok(response, status)["error"]
    assert error.keys() == {"code", "message", "rule"}
    return error


@dataclass
class Table:
    api: Api
    id: str
    host_token: str | None = None
    tokens: list = field(default_factory=list)

    @property
    def path(self):
        return f"/tables/{self.id}"

    def token(self, seat):
        return None if seat is None else self.tokens[seat]

    def sit(self, name, **more):
        seat = ok(self.api.post(f"{self.path}/seats", {"name": name, **more}), 201)
        self.tokens.append(seat["token"])
        return seat["seat"]

    def view(self, seat=None, **query):
        return ok(self.api.get(self.path, self.token(seat), **query))

    def events(self, seat=None, **query):
        return ok(self.api.get(f"{self.path}/events", self.token(seat), **query))["events"]

    def send(self, seat, move, prompt=None, **more):
        body = {"move": move, "prompt": prompt or self.view(seat)["prompt"], **more}
        return self.api.post(f"{self.path}/moves", body, self.token(seat))

    def move(self, seat, move, **more):
        return ok(self.send(seat, move, **more))

    def play(self, until=lambda view: False, seed=0, choose=random_move):
        """Makes random moves to the end, or until the spectator's view satisfies `until`."""
        dice, view = random.Random(seed), self.view()
        while view["status"] == "playing" and not until(view):
            seat = view["waiting_for"][0]
            own = view if view["seat"] == seat else self.view(seat)
            view = self.move(seat, choose(own["legal"], dice), prompt=own["prompt"])
        return view

    def socket(self, seat=None):
        address = f"{self.api.url.replace('http', 'ws')}/api/v1{self.path}/live"
        return websocket.create_connection(address, header=bearing(self.token(seat)), timeout=30)


def receive(socket):
    return json.loads(socket.recv())


@pytest.fixture(scope="session")
def app(redis_url):
    """The web app in this process, on a real Redis, with no workers."""
    return create_app(Settings(redis_url=redis_url, rate_limits=False))


@pytest.fixture(scope="session")
def ctx(app):
    return app.extensions["timeglas"]


@pytest.fixture(scope="session")
def api(app):
    return Api(app=app)


@pytest.fixture(scope="session")
def remote(server):
    return Api(server.url)


@pytest.fixture
def skip_time(ctx, monkeypatch):
    """`skip_time(to)` holds the in-process app's clock at that server time."""
    return lambda to: monkeypatch.setattr(ctx.clock, "now", lambda: to)
