"""Records that were changed and then signed again, as anyone can with a key of their own."""

import json
import random
from collections import Counter
from copy import deepcopy

from events.signing import Signer
from tests.support import disputes
from tests.support.api import Table, ok
from tests.support.games import branch_of, eventful_ending, finished_game
from tests.support.library import annotate, guest, send
from tests.support.records import forged, leaves, other_values, record_of, replaced

MUTANTS = 20
ODD = [2**53 - 1, -(2**31), 2**47, 0, 7, "\x00", "x" * 5000, "<b>", "new", [[]], [None], {"a": {}}, True]
API_PARTS = ("", "/annotations", "/disputes", "/audit", "/record")
PAGES = ("", "/replay", "/audit", "/report")


def disputed_record(club, monkeypatch):
    table = club.table("blackrock-city", 2)
    with monkeypatch.context() as patch:
        _, expiry = disputes.late_bid(table, lambda to: patch.setattr(club.ctx.clock, "now", lambda: to))
        case = disputes.dispute(table, 0, expiry)
        club.post(f"{table.path}/disputes/{case['id']}/statements", {"text": "So it was."}, table.tokens[1])
        disputes.rule(table, case)
        disputes.pass_to_the_end(table)
    annotate(table, table.tokens[0], 3, "Bold.", arrows=[["a", "b"]], rings=["c"])
    return disputes.record(table)


def signed_anew(record, signer):
    """A key of its own makes each mutant a game that is new to the server."""
    renewed = {}
    for dispute in record["disputes"] if isinstance(record.get("disputes"), list) else ():
        attestations = dispute.get("attestations") if isinstance(dispute, dict) else None
        for said in attestations if isinstance(attestations, list) else ():
            if isinstance(said, dict) and {"kind", "table", "at"} <= said.keys():
                facts = {name: said[name] for name in said.keys() - {"kind", "table", "at", "signature"}}
                if isinstance(facts.get("evidence"), list):
                    facts["evidence"] = [renewed.get(str(one), one) for one in facts["evidence"]]
                old = str(said.get("signature"))
                said.update(signer.attest(said["kind"], said["table"], said["at"], facts))
                renewed[old] = said["signature"]
    return forged(record, record["events"], signer)


def test_a_signed_mutant_is_refused_or_can_be_looked_at(fuzzed, monkeypatch, effort, seed):
    dice, token, browser = random.Random(seed), guest(fuzzed), fuzzed.app.test_client()
    season = finished_game("mare-balticum", 3)
    branch = eventful_ending(branch_of(season, season.steps()[-6][0].seq), dice)
    disputed = disputed_record(fuzzed, monkeypatch)
    originals = [disputed, disputed, json.loads(json.dumps(record_of(branch)))]
    for record in originals:
        ok(send(fuzzed, signed_anew(deepcopy(record), Signer(dice.randbytes(32))), token), 201)
    statuses, crashes = Counter(), {}
    for _ in range(MUTANTS * effort):
        record = dice.choice(originals)
        part = dice.choice([part for part in ("events", "names", "annotations", "disputes") if record[part]])
        path, value = dice.choice([*leaves(record[part], branches=True, path=(part,))])
        change = dice.choice([*other_values(value), *dice.sample(ODD, 4)])
        if part == "events" and len(path) == 2:
            change = dice.choice([..., dice.choice(record["events"])])
        mutant = deepcopy(replaced(record, path, change))
        answers = [send(fuzzed, signed_anew(mutant, Signer(dice.randbytes(32))), token)]
        statuses[answers[0].status_code] += 1
        if answers[0].status_code == 201:
            table = Table(fuzzed, answers[0].json()["id"])
            answers += [fuzzed.get(table.path + part) for part in API_PARTS]
            cases = answers[3].json().get("disputes", ())
            pages = [*PAGES, *(f"/disputes/{case['id']}" for case in cases)]
            answers += [browser.get(table.path + page) for page in pages]
        if any(answer.status_code >= 500 for answer in answers):
            crashes[path] = repr(change)[:40], [answer.status_code for answer in answers]
    print(statuses)
    assert crashes == {}
    assert {201, 422} <= statuses.keys() <= {201, 400, 422}
