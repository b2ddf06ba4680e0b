"""schemathesis, against the server's own OpenAPI document."""

import random
import re
from collections import defaultdict
from itertools import product

import hypothesis
import schemathesis
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.support.api import bearing

EXAMPLES = 3
ONE_OF_THE_OPTIONAL = {"seats": {"name": "Bo"}, "disputes": {"seq": 2}}
"""What these routes need, though their schemas cannot say so."""
NEEDS_ITS_OWN = re.compile("(tournament|request|newcomer|variation)_id")
CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]


def aim(case, ground, dice, realism):
    """Points a case at a real table, and makes real some of what no generator could guess. Gives a token."""
    is_bidding = realism == 1 and dice.random() < 0.3 and not NEEDS_ITS_OWN.search(case.path)
    table = ground.bidding if is_bidding else ground.table(dice, case.path)
    waiting = ground.club.ctx.store.load(table.id).table.waiting_for
    seat = dice.choice([0, *waiting, *waiting]) % len(table.tokens)
    if case.path_parameters:
        real = {"table_id": table.id, "seat": seat, **ground.parts.get(table.id, {})}
        case.path_parameters = {
            name: real[name] if name in real and dice.random() < 0.95 else value
            for name, value in case.path_parameters.items()
        }
    if realism == 1 and isinstance(case.body, dict):
        case.body |= ONE_OF_THE_OPTIONAL.get(case.path.rpartition("/")[2], {})
    for asked in (case.query, case.body):
        if isinstance(asked, dict):
            view = table.view(seat) if "prompt" in asked else {}
            real = {
                "seq": 2,
                "at": 2,
                "seats": 3,
                "table_size": 3,
                "options": {},
                "prompt": view.get("prompt"),
            }
            real |= dict.fromkeys(("name", "text", "reason"), "Hm.")
            real |= {"move": dice.choice(view["legal"])} if view.get("legal") else {}
            asked.update({name: real[name] for name in real if name in asked and dice.random() < realism})
    if case.path.endswith("/records"):
        return ground.guest
    return dice.choice([*[table.tokens[seat]] * 4, table.host_token, ground.operator, ground.guest, None])


def test_no_answer_is_a_500_or_off_its_schema(fuzzed, new_playground, effort, seed):
    schema = schemathesis.openapi.from_wsgi("/api/v1/openapi.json", fuzzed.app)
    dice, statuses, failures = random.Random(seed), defaultdict(set), {}
    operations = [found.ok() for found in schema.get_all_operations()]
    ground = new_playground()
    for operation in operations:
        ground = new_playground() if effort > 1 else ground
        for mode in schemathesis.GenerationMode:
            # Making a case costs more than sending it, so each is sent several times, ever more real.
            for case, realism in product(generated(operation, mode, EXAMPLES * effort, seed), (0, 0.5, 1, 1)):
                response = case.call(headers=bearing(aim(case, ground, dice, realism)))
                statuses[operation.label].add(response.status_code)
                try:
                    case.validate_response(response, checks=CHECKS)
                except schemathesis.errors.FailureGroup as failure:
                    failures[operation.label] = (case.query, case.body, failure.exceptions)
    print(*(f"{label}: {sorted(seen)}" for label, seen in statuses.items()), sep="\n")
    assert failures == {}
    assert [operation.label for operation in operations if statuses[operation.label] <= {401, 404}] == []
    assert sum(min(seen) < 300 for seen in statuses.values()) > len(operations) / 2


def generated(operation, mode, count, seed):
    cases = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(operation.as_strategy(generation_mode=mode))
    def collect(case):
        cases.append(case)

    # An operation that takes nothing has no wrong way to be called.
    if mode.is_positive or operation.body or operation.query:
        collect()
    return cases
