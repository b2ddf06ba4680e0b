"""A tournament as an API client sees it."""

from dataclasses import dataclass, field

from tests.support.api import Api, Table, bearing, ok
from tests.support.disputes import PASS, bid

PEOPLE = ("Ann", "Bo", "Cy", "Dea", "Eli", "Fie", "Gus", "Hans")


@dataclass
class Night:
    api: Api
    id: str
    host_token: str | None = None
    tokens: dict = field(default_factory=dict)
    """By player id."""
    ids: dict = field(default_factory=dict)
    """By name."""

    @classmethod
    def opened(cls, api, people=4, game="blackrock-city", table_size=2, **options):
        """`people` is their names, or how many."""
        new = {"name": "Club night", "game": game, "table_size": table_size, "options": options}
        made = ok(api.post("/tournaments", new), 201)
        night = cls(api, made["id"], made["host_token"])
        many = (*PEOPLE, *(f"Player {number}" for number in range(9, 200)))
        for name in many[:people] if isinstance(people, int) else people:
            night.join(name)
        return night

    @property
    def path(self):
        return f"/tournaments/{self.id}"

    def view(self):
        return ok(self.api.get(self.path))

    def join(self, name):
        joined = ok(self.api.post(f"{self.path}/players", {"name": name}), 201)
        self.tokens[joined["id"]], self.ids[name] = joined["token"], joined["id"]
        return joined["id"]

    def by_host(self, part, body=None):
        return self.api.post(f"{self.path}/{part}", body or {}, self.host_token)

    def attend(self, player, attendance, token=None):
        headers = bearing(token or self.tokens[player])
        path = f"{self.path}/players/{player}/attendance"
        return self.api.http.put(path, json={"attendance": attendance}, headers=headers)

    def seat(self):
        ok(self.by_host("rounds"), 201)
        return self.tables()

    def tables(self):
        """The latest round's. Each also has its `players`' ids."""
        found = []
        for seated in self.view()["rounds"][-1]["tables"]:
            found.append(
                Table(self.api, seated["id"], self.host_token, [*map(self.tokens.get, seated["players"])])
            )
            found[-1].players = seated["players"]
        return found

    def play_round(self):
        """The first seat wins at each table."""
        tables = self.seat()
        for table in tables:
            first_seat_wins(ready(table))
        return tables

    def points(self):
        return {row["player"]: row["points"] for row in self.view()["standings"]}


def sit(table, seat, nonce="n"):
    return table.api.post(f"{table.path}/seats", {"nonce": nonce}, table.tokens[seat])


def ready(table, seats=None):
    for seat in range(len(table.tokens)) if seats is None else seats:
        assert ok(sit(table, seat), 201) == {"seat": seat}
    return table


def first_seat_wins(table):
    """In Blackrock City, it alone attacks. It wins, if only on the tie-break, and the rest tie."""
    table.move(0, bid(2))
    assert table.play(choose=lambda legal, dice: PASS)["result"]["winners"] == [0]


def browser_of(app, *tokens):
    client = app.test_client()
    client.set_cookie("timeglas", ".".join(tokens))
    return client
