"""What rivals, spectators and the operator are shown must not depend on a secret."""

import json
import re

import pytest
from msgspec.structs import replace

from events.canonical import canonical
from events.chain import link
from events.table.commands import Move
from service.audit.authorship import Authorship
from service.audit.operator import issue_link
from service.store.tables import Change
from tests.support.api import ok, refused
from tests.support.disputes import (
    audit,
    dispute,
    disputes,
    faults,
    forget,
    refusals,
    rewrite_stream,
    visitor,
    words,
)
from viewer.audit import evidence_of

NOISE = re.compile(r"\b[0-9a-f]{12,}\b|\b\d{13}\b|\d\d:\d\d:\d\d\.\d+|[\d,]+ ms")


def token(market, value):
    return {"type": "place_token", "market": market, "value": value}


@pytest.fixture
def table(api, ctx):
    """At the first round of tokens."""
    table = api.table("mare-balticum", 3, contracts=True)
    stored = ctx.store.load(table.id)
    history = stored.history
    while history.table.state.phase != "company":
        (seat,) = history.table.waiting_for
        legal = history.table.legal(seat)
        move = next((move for move in legal if move["type"] == "fish"), legal[0])
        history = history.after(Move(seat, move), history.last.at)
    ctx.store.commit(stored, Change(history.events[stored.history.last.seq :]))
    return table


def disputed_refusal(table, move, status=422):
    refused(table.send(0, move), status)
    return dispute(table, 0, refusal=refusals(table, 0)[-1]["id"])


def test_a_disclosed_attempt_drops_its_secrets(app, table):
    table.move(0, token("cod", 3))
    attempts = [
        token("herring", 1),
        token("herring", 2),
        {"type": "pay_tax", "hold": ["cod"], "warehouse": ["salmon"]},
        {"type": "pay_tax", "hold": [], "warehouse": ["amber", "amber"]},
    ]
    bo, shown = visitor(app, table, table.tokens[1]), []
    cases = [disputed_refusal(table, move) for move in attempts]
    for case in cases:
        page = bo.get(f"{table.path}/disputes/{case['id']}").text
        whole = json.dumps(case) + page[page.index("<main") :]
        whole = re.sub(
            r'(id="revision".*?value=")[^"]*', r"\1", re.sub("|".join(one["id"] for one in cases), "", whole)
        )
        shown.append((case["attestations"][0], NOISE.sub("", whole)))

    assert shown[0][1] == shown[1][1]
    assert shown[2][1] == shown[3][1]
    assert shown[0][0]["move"] == token("herring", None)
    assert shown[2][0]["move"] == {"type": "pay_tax", "hold": None, "warehouse": None}
    assert {(signed["reason"], signed["withheld"]) for signed, _ in shown} == {(None, True)}
    assert all(case["whole"] for case in disputes(table))
    assert refusals(table, 0)[0]["attestation"]["move"] == attempts[0]


def test_the_evidence_is_the_same_whatever_the_mover_holds(table, ctx):
    seq = table.view()["seq"] + 1
    table.move(0, token("cod", 3))
    stored = ctx.store.load(table.id)

    def seen_by(reader, warehouse, value):
        def with_secrets(position):
            ann, *others = position.state.captains
            ann = replace(ann, warehouse=warehouse, markets=dict.fromkeys(ann.markets, value))
            return replace(position, state=replace(position.state, captains=(ann, *others)))

        positions = (*stored.history.positions[:-2], *map(with_secrets, stored.history.positions[-2:]))
        twin = replace(stored, history=replace(stored.history, positions=positions))
        evidence = evidence_of(twin, seq, [], stored.roster.names, reader, seq, Authorship(ctx, twin))
        scenes = [(scene.view, list(scene.log), scene.marks) for scene in (evidence.before, evidence.after)]
        return vars(evidence) | {"before": scenes[0], "after": scenes[1]}

    one, other = (("amber", "amber"), 0), (("cod", "herring"), 2)
    for reader in (1, None):
        assert seen_by(reader, *one) == seen_by(reader, *other)
    assert seen_by(0, *one)["could_have"] != seen_by(0, *other)["could_have"]


def test_no_page_or_route_shows_a_secret_before_the_end(api, app, table, ctx):
    seq = table.view()["seq"] + 1
    table.move(0, token("cod", 3))
    refused(table.send(0, token("herring", 2)), 422)
    case, refusal = dispute(table, 0, seq), refusals(table, 0)[0]["id"]
    secret, operator = issue_link(ctx), app.test_client()
    operator.post("/operator", data={"secret": secret})
    seed = ctx.store.load(table.id).history.seed
    pages = [
        "audit",
        "audit?page=2",
        "audit?page=3",
        f"disputes/{case['id']}",
        f"live?dispute_id={case['id']}",
        f"disputes/new?seq={seq}",
    ]
    telltales = [seed, "×3 on", "×2 on", '"value": 3', '"value":3', '"value":2']

    def told(client):
        asked = (f"{table.path}/{path}{'&' if '?' in path else '?'}seat=0" for path in pages)
        return " ".join(words(client.get(address, headers={"Timeglas-Has": "hearing="})) for address in asked)

    own = told(visitor(app, table, table.tokens[0]))
    assert all(telltale in own for telltale in telltales[1:4])
    assert own.count('"contract": [') == 1
    for client in (app.test_client(), operator, visitor(app, table, table.host_token)):
        text = told(client)
        assert [telltale for telltale in [*telltales, '"contract": ['] if telltale in text] == []
        assert client.get(f"{table.path}/disputes/new?refusal={refusal}&seat=0").status_code == 403
    for bearer in (None, table.tokens[1], table.host_token, secret):
        text = " ".join(
            api.get(f"{table.path}/{part}", bearer).text for part in ("audit", "disputes", "refusals")
        )
        assert [telltale for telltale in telltales if telltale in text] == []
    refused(api.get(table.path, secret, seat=0), 403)
    assert ok(api.get(table.path, secret))["state"] == table.view()["state"]


def test_a_search_of_the_events_finds_only_what_its_reader_may_see(app, table):
    table.move(0, token("cod", 3))
    ann, bo = (visitor(app, table, own) for own in table.tokens[:2])
    asked = {"q": '"value": 3'}

    assert "No event matches." not in words(ann.get(f"{table.path}/audit", query_string=asked))
    assert "No event matches." in words(bo.get(f"{table.path}/audit", query_string=asked))


def test_a_forged_end_lifts_no_screen(app, table, ctx):
    table.move(0, token("cod", 3))
    last = table.events()[-1]
    end = last | {"seq": last["seq"] + 1, "step": last["step"] + 1, "type": "GameEnded"}
    end["data"] = {"result": {"scores": [0, 0, 0], "winners": [0]}}
    rewrite_stream(ctx.redis, table, lambda entries: [*entries, json.dumps(end)])

    assert '"value": null' in words(app.test_client().get(f"{table.path}/audit?page=3"))
    assert faults(audit(table)) == {"chain": end["seq"]}


def test_a_fault_in_a_secret_is_told_without_the_secret(app, table, ctx):
    history = ctx.store.load(table.id).history
    dealt = next(event for event in history.events if event.type == "ContractDealt")
    forged, previous = [], history.id
    for event in history.events:
        event = (
            replace(event, data=event.data | {"contract": ["amber", "amber"]}) if event is dealt else event
        )
        previous = link(history.seed, previous, event)
        forged.append(canonical(replace(event, hash=previous)).decode())
    rewrite_stream(ctx.redis, table, lambda entries: forged)
    forget(ctx)

    report = audit(table)

    assert faults(report) == {"chance": dealt.seq}
    for text in (json.dumps(report), words(app.test_client().get(f"{table.path}/audit"))):
        assert "could give away a secret" in text
        assert not re.search(rf"\b{dealt.data['contract'][0]}\b", text)
