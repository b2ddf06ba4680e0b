"""A program that was written against a release keeps working: nothing is dropped, or newly required."""

import json
import re
from pathlib import Path

import pytest

from tests.support.offered import offered

RELEASES = sorted(Path(__file__).parent.glob("fixtures/release-*/offered.json"))
ADDRESSES = {f"/tables/ID{page}" for page in ("", "/replay", "/audit", "/report", "/claim")}
ADDRESSES |= {"/tournaments/ID", "/tournaments/ID/standings.csv", "/tournaments/ID/claim", "/embed/ID"}
ADDRESSES |= {"/continue", "/operator", "/tour", "/checker", "/library", "/record", "/healthz"}
# Limits that the first release had, but left out of its document.
ALWAYS_REFUSED = (".arrows: maxItems is narrower", ".rings: maxItems is narrower")


@pytest.fixture(params=RELEASES, ids=lambda path: path.parent.name)
def then(request):
    return json.loads(request.param.read_text())


@pytest.fixture(scope="module")
def now(app):
    return offered(app)


def test_there_is_a_release_to_hold_to():
    assert RELEASES


def test_every_address_that_the_manual_lists_is_still_there(app):
    served = {re.sub("<.*?>", "ID", rule.rule) for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    assert ADDRESSES - served == set()


def test_every_flag_and_argument_works_as_it_did(then, now):
    for command, parameters in then["commands"].items():
        today = now["commands"][command]
        for spelling, was in parameters.items():
            assert today[spelling] in (was, was | {"required": False}), (command, spelling)
        assert not [name for name in today.keys() - parameters.keys() if today[name]["required"]], command


def test_the_api_takes_what_it_took_and_gives_what_it_gave(then, now):
    found = breaks(then["openapi"], now["openapi"])
    assert [one for one in found if not one.endswith(ALWAYS_REFUSED)] == []


@pytest.mark.parametrize(
    ("schema", "spoil", "found"),
    [
        ("NewMove", lambda schema: schema["properties"].pop("key"), "key is gone"),
        ("NewMove", lambda schema: schema["required"].append("key"), "key is newly required"),
        ("NewMove", lambda schema: schema["properties"]["key"].update(maxLength=9), "maxLength is narrower"),
        ("View", lambda schema: schema["required"].remove("seq"), "seq may be left out"),
        ("View", lambda schema: schema["properties"]["seq"].update(type="string"), "type has changed"),
    ],
)
def test_a_break_would_be_found(then, schema, spoil, found):
    spoilt = json.loads(json.dumps(then["openapi"]))
    spoil(spoilt["components"]["schemas"][schema])
    assert any(one.endswith(found) for one in breaks(then["openapi"], spoilt))


def breaks(old, new):
    for path, item in old["paths"].items():
        for method in item.keys() - {"parameters"}:
            place, was, today = f"{method} {path}", item[method], new["paths"].get(path, {}).get(method)
            if today is None:
                yield f"{place} is gone"
                continue
            for part in (query_of, body_of):
                yield from differences(place, (old, part(was)), (new, part(today)), is_sent=True)
            for status, answer in was["responses"].items():
                if status not in today["responses"]:
                    yield f"{place}: {status} is gone"
                elif status < "300":
                    answers = (old, json_of(answer)), (new, json_of(today["responses"][status]))
                    yield from differences(f"{place} {status}", *answers, is_sent=False)


def query_of(operation):
    parameters = operation.get("parameters", ())
    required = [one["name"] for one in parameters if one.get("required")]
    return {"properties": {one["name"]: one["schema"] for one in parameters}, "required": required}


def body_of(operation):
    return json_of(operation.get("requestBody", {}))


def json_of(message):
    return message.get("content", {}).get("application/json", {}).get("schema", {})


def resolved(document, schema):
    return (
        document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    )


def differences(place, then, now, is_sent):
    """`then` and `now` are each a document, and a schema in it."""
    was, today = resolved(*then), resolved(*now)

    def within(name, old, new):
        return list(differences(f"{place}.{name}", (then[0], old), (now[0], new), is_sent))

    old_types, new_types = (set(t if isinstance(t := s.get("type"), list) else [t]) for s in (was, today))
    if "type" in was and not (old_types <= new_types if is_sent else new_types <= old_types):
        yield f"{place}: type has changed"
    required, requires = set(was.get("required", ())), set(today.get("required", ()))
    if is_sent:
        yield from (f"{place}: {name} is newly required" for name in requires - required)
        yield from (f"{place}: {limit} is narrower" for limit in narrowed(was, today))
    else:
        yield from (f"{place}: {name} may be left out" for name in required - requires)
    for name, field in was.get("properties", {}).items():
        kept = today.get("properties", {}).get(name)
        yield from [f"{place}: {name} is gone"] if kept is None else within(name, field, kept)
    if "items" in was:
        yield from within("items", was["items"], today.get("items", {}))
    for shape in was.get("anyOf", ()):
        if all(within("anyOf", shape, other) for other in today.get("anyOf", ())):
            yield f"{place}: one of its shapes is gone"


def narrowed(was, today):
    for limit in ("maximum", "maxLength", "maxItems", "minimum", "minLength", "minItems"):
        sign = 1 if limit.startswith("max") else -1
        if limit in today and (limit not in was or sign * today[limit] < sign * was[limit]):
            yield limit
    if "enum" in today and not set(was.get("enum", [object()])) <= set(today["enum"]):
        yield "enum"
