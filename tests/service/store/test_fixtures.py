"""Every kind of key and field that is stored is in a fixture, which later versions must open."""

import inspect
import json
from fnmatch import fnmatchcase
from typing import get_args

import msgspec

from events.people.facts import Entry
from events.people.roster import Roster
from events.tournament.facts import Fact
from service.jobs.queues import QUEUES
from service.notices.devices import Device
from service.notices.sending import Progress
from service.play.chat import Line
from service.play.suggestions import Suggestion
from service.review.presentation import Presentation
from service.store import keys
from tests.fixtures.folders import HOMES, read_commands, trimmed

REMAKE = "add one in tests/fixtures/every_kind.py, and run `python -m tests.fixtures.make_data`"
NOT_KEPT = {
    "parts of names": {"EVERYTHING", "table", "tournament", "index", "fleeting"},
    "channels": {"CHANGES", "REPLICATED", "ROLL_CALL", "ROLL_CALL_ANSWERS", "answering", "listening"},
    "they lapse, and nothing rests on them": {"RATES", "SOCKETS", "looking", "refused_push", "staged"},
    "without them, all earlier time counts as an outage": {"UP_AT", "OUTAGES", "PROBE"},
    "no server starts on a store that has it": {"RESTORING"},
    "each start writes them anew": {"ADDRESS", "BACKUPS", "HTTPS"},
    "tests/faults/test_upgrading.py has them": {"FORMAT", "MIGRATING", "UPGRADE_LEASE"},
    "tests/service/ops/test_kept_passphrase.py has it": {"PASSPHRASE"},
}
SHAPES = {
    keys.about("*"): Roster,
    keys.tournament_about("*"): Roster,
    keys.people("*"): Entry,
    keys.tournament_people("*"): Entry,
    keys.device("*"): Device,
    keys.notices("*"): Progress,
    keys.chat("*"): Line,
    keys.suggestions("*"): Suggestion,
    keys.presentation("*"): Presentation,
    keys.tournament_events("*"): Fact,
}
"""Of what no answer of the API shows in full."""


def kinds_of_key():
    kinds = {f"due({queue})": keys.due(queue) for queue in QUEUES}
    for name, thing in vars(keys).items():
        if inspect.isfunction(thing) and thing.__module__ == keys.__name__:
            kinds[name] = thing(*["*"] * len(inspect.signature(thing).parameters))
        elif isinstance(thing, str) and thing.startswith("timeglas"):
            kinds[name] = thing
    return kinds | {"unended": keys.tables_of("*", False), "a queued job": "rq:job:*"}


def stored_things():
    """(shape, JSON) for each thing that is stored in one of SHAPES."""
    for _, key, *words in (command for home in HOMES for command in read_commands(home / "data")):
        for pattern, shape in SHAPES.items():
            if fnmatchcase(key.decode(), pattern) and b"roster" not in words:  # That is migrated, not read.
                yield from ((shape, word) for word in words if word.startswith(b"{"))


def fields_of(shape):
    """(struct, field) for it and all that it can hold."""
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        yield shape.__name__, ""
        for field in msgspec.structs.fields(shape):
            yield shape.__name__, field.name
            yield from fields_of(field.type)
    for inner in get_args(shape):
        yield from fields_of(inner)


def fields_set_in(thing):
    if isinstance(thing, msgspec.Struct):
        yield type(thing).__name__, ""
        for field in msgspec.structs.fields(thing):
            if (value := getattr(thing, field.name)) not in (field.default, {}):
                yield type(thing).__name__, field.name
                yield from fields_set_in(value)
    for item in thing.values() if isinstance(thing, dict) else thing if isinstance(thing, tuple) else ():
        yield from fields_set_in(item)


def test_every_kind_of_key_is_in_a_fixture():
    stored = {command[1].decode() for home in HOMES for command in read_commands(home / "data")}
    kinds, excused = kinds_of_key(), set().union(*NOT_KEPT.values())
    lacking = {name for name, glob in kinds.items() if not any(fnmatchcase(key, glob) for key in stored)}
    assert lacking <= excused, f"No fixture has {sorted(lacking - excused)}: {REMAKE}"
    assert excused <= kinds.keys()


def test_every_field_of_a_roster_a_device_and_a_tournament_is_in_a_fixture():
    things = (msgspec.json.decode(raw, type=shape) for shape, raw in stored_things())
    used = {field for thing in things for field in fields_set_in(thing)}
    declared = {field for shape in SHAPES.values() for field in fields_of(shape)}
    # The first three are only folded, and the last has one value so far.
    declared -= {("Roster", "entries"), ("Roster", "people"), ("People", "disputes")}
    declared -= {("TournamentCreated", "rules_version")}
    assert declared <= used, f"No fixture has {sorted(declared - used)}: {REMAKE}"


def test_no_stored_field_is_dropped_in_reading():
    for shape, raw in stored_things():
        again = msgspec.json.encode(msgspec.json.decode(raw, type=shape))
        assert trimmed(json.loads(again), json.loads(raw)) == json.loads(raw)


def test_only_indexes_begin_with_the_letter_that_a_backup_passes_over():
    assert {key.split(":")[1] for key in kinds_of_key().values() if key.startswith("timeglas:i")} == {"index"}
