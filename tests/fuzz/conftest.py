"""Short and seeded as tests. `TIMEGLAS_FUZZ=20 pytest tests/fuzz` does twenty times as much, unseeded."""

import os
import random
from functools import cached_property

import pytest

from service.audit import operator
from tests.support import disputes
from tests.support.api import Table, ok
from tests.support.library import Club, annotate, ended_table, guest, vary
from tests.support.servers import running_redis
from tests.support.tournaments import Night


class Playground:
    """Real tables in every state, and real tokens, so that a request gets past 404 and 401."""

    def __init__(self, club):
        self.club, self.guest, self.operator = club, guest(club), operator.issue_link(club.ctx)
        self.parts = {}
        """For each table, the ids of the things at it."""

    @cached_property
    def ended(self):
        return self._furnished(ended_table(self.club))

    @cached_property
    def bidding(self):
        table = self.club.table("blackrock-city", 3, hourglass_seconds=120)
        table.send(1, disputes.PASS)
        return self._furnished(table)

    @cached_property
    def fishing(self):
        table = self.club.table("mare-balticum", 3, contracts=True)
        table.play(until=lambda view: view["can_undo"])
        return self._furnished(table)

    @cached_property
    def waiting(self):
        table = self.club.open_table("mare-balticum", 5)
        table.sit("Ann")
        return table

    @cached_property
    def branch(self):
        made = ok(self.club.post(f"{self.ended.path}/branches", {"seq": 2}), 201)
        table = Table(self.club, made["id"], made["host_token"])
        table.sit("Ann")
        return table

    @cached_property
    def reserved(self):
        night = Night.opened(self.club)
        table = night.seat()[0]
        self.parts[table.id] = {"tournament_id": night.id, "player_id": table.players[0], "at": table.id}
        return table

    def contested(self):
        """Seat 0 has a newcomer, and someone asks for seat 1. New each time, as each is settled once."""
        table = self.club.table("blackrock-city", 3)
        first, second = (ok(self.club.post(f"{table.path}/seats/{n}/requests"), 201)["id"] for n in (0, 1))
        for token in table.tokens[1:]:
            ok(self.club.post(f"{table.path}/seat-requests/{first}/agreement", token=token))
        [newcomer] = ok(self.club.get(f"{table.path}/seat-requests", table.tokens[0]))["newcomers"]
        self.parts[table.id] = {
            "request_id": second,
            "newcomer_id": newcomer["id"],
            "admission": newcomer["id"],
        }
        return table

    def varied(self):
        """The ended table, with a new variation."""
        line = vary(self.ended, self.ended.tokens[0], 2, "Timid.", [(0, disputes.PASS)])
        self.parts[self.ended.id]["variation_id"] = line["id"]
        return self.ended

    def table(self, dice, path=""):
        """For a request to that path."""
        if "tournament_id" in path:
            return self.reserved
        if "request_id" in path or "/newcomers/" in path:
            return self.contested()
        if "variation_id" in path:
            return self.varied()
        kinds = ["ended", "ended", "bidding", "fishing", "waiting", "branch", "reserved"]
        return getattr(self, dice.choice(kinds))

    def _furnished(self, table):
        self.parts[table.id] = {
            "note_id": annotate(table, table.tokens[0], 2, "Bold.")["id"],
            "dispute_id": disputes.dispute(table, 0, 2)["id"],
            "which": "reason",
        }
        return table


@pytest.fixture(scope="package")
def effort():
    return int(os.environ.get("TIMEGLAS_FUZZ", "1"))


@pytest.fixture(scope="package")
def seed(effort):
    chosen = 0 if effort == 1 else random.randrange(2**32)
    print("seed", chosen)
    return chosen


@pytest.fixture(scope="package")
def fuzzed():
    with running_redis() as url:
        yield Club(url)


@pytest.fixture
def new_playground(fuzzed):
    return lambda: Playground(fuzzed)
