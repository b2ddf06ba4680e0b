"""A store that uses every feature, and everything that it answers."""

import re
from dataclasses import dataclass

from events.people.caller import Caller
from service.audit import operator
from service.play import lobby
from service.review.analysis import advice, whole_game
from tests.support import disputes
from tests.support.api import Table, bearing, ok
from tests.support.library import annotate, ended_table, foreign_record, guest, send

API_PARTS = ("", "/events", "/annotations", "/disputes", "/refusals", "/branches", "/analysis", "/audit")


@dataclass
class Furniture:
    tables: dict
    guest: str
    operator: str


def furnish(club, set_clock):
    """`set_clock(ms)` holds the club's clock. It is only ever set forwards from where it stands."""
    ctx, gus = club.ctx, guest(club)

    def later():
        set_clock(ctx.clock.now() + 1000)

    later()
    waiting = club.open_table("mare-balticum", 4)
    waiting.sit("Søren")

    later()
    finished = club.table("blackrock-city", 2)
    _, expiry = disputes.late_bid(finished, set_clock)
    disputes.rule(finished, disputes.dispute(finished, 0, expiry))
    say(club, finished, 1, "Sorry about the hourglass.")
    later()
    disputes.pass_to_the_end(finished)
    annotate(finished, gus, 3, "A bold opening.")
    annotate(finished, finished.tokens[0], 4, "For my eyes only.", private=True)
    withdrawn = annotate(finished, gus, 4, "On second thoughts…")
    club.http.delete(
        f"{finished.path}/annotations/{withdrawn['id']}", headers=bearing(gus)
    ).raise_for_status()
    ok(club.post(f"{finished.path}/analysis"), 202)
    while whole_game.analyse(ctx, finished.id):
        pass
    rematch = Table(club, lobby.rematch(ctx, finished.id, Caller.holding(finished.host_token)).id)

    later()
    made = ok(club.post(f"{finished.path}/branches", {"seq": 2, "shown": True}, gus), 201)
    branch = Table(club, made["id"], made["host_token"])
    branch.sit("Gus")
    ok(club.post(f"{branch.path}/seats", {"bot": "easy"}, branch.host_token), 201)

    later()
    running = club.table("mare-balticum", 3, turn_seconds=3600)
    running.play(until=lambda view: view["state"]["phase"] == "actions")
    mover = running.view()["waiting_for"][0]
    running.move(mover, {"type": "end_turn"}, key="first")
    annotate(running, running.tokens[0], 2, "Herring first.")
    say(club, running, 0, "Held og lykke!")
    disputes.dispute(running, 1, 2, "That deal looks odd.")

    later()
    timed = club.table("blackrock-city", 3)
    timed.move(1, disputes.HOURGLASS)

    later()
    imported = Table(club, ok(send(club, foreign_record(), gus, listed="true"), 201)["id"], gus)
    for table in (waiting, finished):
        listing = club.http.put(
            f"{table.path}/listing", json={"listed": True}, headers=bearing(table.host_token)
        )
        listing.raise_for_status()
    tables = {"waiting": waiting, "finished": finished, "rematch": rematch, "branch": branch}
    tables |= {"running": running, "timed": timed, "imported": imported}
    return Furniture(tables, gus, operator.issue_link(ctx))


def add_work_in_hand(club, furniture, monkeypatch):
    """Advice that is given, and advice and an analysis that still wait for a worker."""
    monkeypatch.setattr(advice, "EFFORT", 0.01)
    finished, furniture.tables["asked"] = furniture.tables["finished"], ended_table(club)
    ok(club.post(f"{finished.path}/advice", {"at": 2}), 202)
    advice.answer(club.ctx, finished.id)
    ok(club.post(f"{furniture.tables['asked'].path}/advice", {"at": 2}), 202)
    ok(club.post(f"{furniture.tables['asked'].path}/analysis"), 202)


def say(club, table, seat, text):
    said = club.browser(table, table.tokens[seat]).post(f"{table.path}/chat?seat={seat}", data={"text": text})
    assert said.status_code < 400, said.text


def answers(club, furniture, names=None):
    """What the API says of these tables to their first seat, and the lists that its pages show."""
    found = {}
    for name in names or furniture.tables:
        table = furniture.tables[name]
        token = (table.tokens or [table.host_token])[0]
        for part in API_PARTS:
            found[name, part] = club.get(table.path + part, token).json()
        # The browser below is a new device at the table, which moves the people's head on.
        (found[name, ""].get("receipt") or {}).pop("people", None)
        if not names:
            found[name, "library"] = ok(club.get("/library", token))
            person = club.browser(table, token) if token else club.browser()
            found[name, "front"] = _tables_on(person.get("/"))
    if not names:
        found["annotated"] = ok(club.get("/library", annotated="true"))
        keeper = club.browser()
        keeper.post("/operator", data={"secret": furniture.operator})
        found["operator"] = _tables_on(keeper.get("/operator"))
        assert found["operator"]
    return found


def _tables_on(page):
    assert page.status_code == 200
    return re.findall(r"/tables/(\w+)", page.text)
