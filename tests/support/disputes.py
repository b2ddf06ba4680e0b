"""Tables with something to dispute, for tests in this process."""

import copy
import re
from contextlib import suppress
from html import unescape

from events.chain import decode_event
from events.people import disputes as rules
from events.people.caller import Caller
from events.signing import Signer
from service.audit.disputes import find
from service.play import people
from service.store import keys
from service.store.cache import TableCache
from service.store.entries import as_json, entry_of
from tests.support.api import Table, bearing, ok

PASS, HOURGLASS = {"type": "pass"}, {"type": "hourglass"}


def bid(healthy):
    return {"type": "bid", "healthy": healthy, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


def late_bid(table, skip_time, late=212, **more):
    """Bo turns the hourglass on Ann, whose bid is `late` ms late. Gives the deadline and the expiry's seq."""
    deadline, prompt = table.move(1, HOURGLASS)["deadlines"]["hourglass"], table.view(0)["prompt"]
    skip_time(deadline + late)
    assert table.send(0, bid(2), prompt, **more).status_code == 409
    return deadline, last_expiry(table)


def last_expiry(table):
    return [event["seq"] for event in table.events() if event["type"] == "HourglassRanOut"][-1]


def pass_to_the_end(table):
    return table.play(choose=lambda legal, dice: PASS if PASS in legal else legal[0])


def dispute(table, seat, seq=None, reason="I clicked in time.", **more):
    body = {"seq": seq, "reason": reason, **more}
    return ok(table.api.post(f"{table.path}/disputes", body, table.tokens[seat]), 201)


def disputes(table, seat=None):
    return ok(table.api.get(f"{table.path}/disputes", table.token(seat)))["disputes"]


def refusals(table, seat=None):
    return ok(table.api.get(f"{table.path}/refusals", table.token(seat)))["refusals"]


def send_ruling(table, case, verdict="upheld", token=None, **more):
    body = {"verdict": verdict, "reason": "The network was slow.", **more}
    return table.api.post(f"{table.path}/disputes/{case['id']}/ruling", body, token or table.host_token)


def rule(table, case, verdict="upheld", **more):
    return ok(send_ruling(table, case, verdict, **more))


def erase(table, case, which, token):
    return table.api.http.delete(f"{table.path}/disputes/{case['id']}/words/{which}", headers=bearing(token))


def record(table):
    return ok(table.api.get(f"{table.path}/record"))


def audit(table, seat=None):
    return ok(table.api.get(f"{table.path}/audit", table.token(seat)))


def faults(report):
    return {check["name"]: check["seq"] for check in report["checks"] if not check["ok"]}


def forget(ctx):
    """As in a web process that has never seen a table."""
    ctx.store._cache = TableCache()


def rewrite_stream(redis, table, edit):
    """Replaces the stored entries with what `edit` makes of their JSON. What is no event stays text."""
    key = keys.table(table.id, "events")
    entries = edit([as_json(fields[b"event"]).decode() for _, fields in redis.xrange(key)])
    redis.delete(key)
    for seq, entry in enumerate(entries, 1):
        with suppress(ValueError):
            entry = entry_of(decode_event(entry))
        redis.xadd(key, {"event": entry}, f"{seq}-0")


def visitor(app, table=None, *tokens):
    """A browser's cookie jar that holds what these tokens open."""
    client = app.test_client()
    for token in tokens:
        assert client.post(f"{table.path}/claim", data={"secret": token}).status_code == 303
    return client


def words(response):
    """A page's text."""
    assert response.status_code == 200, response.text
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def imported(api, record):
    guest = ok(api.post("/guests", {"name": "Gil"}), 201)["token"]
    return Table(api, ok(api.post("/records", record, guest), 201)["id"], guest)


def signed_elsewhere(record, change=lambda facts: facts):
    """The same game as if it had been played on a server that signs anything."""
    elsewhere, last = Signer(bytes.fromhex(record["seed"])), record["events"][-1]
    foreign = copy.deepcopy(record)
    for case in foreign["disputes"]:
        signatures = []
        for index, was in enumerate(case["attestations"]):
            facts = change(was | ({"evidence": list(signatures)} if "evidence" in was else {}))
            case["attestations"][index] = elsewhere.attest(facts["kind"], record["table"], facts["at"], facts)
            signatures.append(case["attestations"][index]["signature"])
    signature = elsewhere.receipt(record["table"], last["seq"], last["hash"])["signature"]
    return elsewhere.seal(foreign | {"public_key": elsewhere.public_key, "signature": signature})


def bandits(table, seat):
    return sum(table.view()["state"]["gangs"][seat]["home"].values())


def playing_host(table, seat):
    return Caller.holding(table.host_token, table.tokens[seat])


def consent(table, case, seat, agrees=True):
    body = {"proposal": case["proposal"]["id"], "agrees": agrees}
    return table.api.post(f"{table.path}/disputes/{case['id']}/consent", body, table.tokens[seat])


def say(table, case, token, text):
    return ok(table.api.post(f"{table.path}/disputes/{case['id']}/statements", {"text": text}, token), 201)


def rule_as(ctx, table_id, caller, dispute_id, verdict, reason, annuls=False):
    """For a caller with several secrets, which the API cannot be."""
    stored = people.act(ctx, table_id, caller, rules.rule, dispute_id, verdict, reason, annuls)
    return find(ctx, stored, dispute_id)
