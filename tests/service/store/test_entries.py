import random

import pytest

from events.canonical import canonical
from events.chain import Event
from events.record.strict_json import LARGEST_NUMBER
from service.store.entries import as_json, entry_of, event_in, has_hash
from tests.support.games import finished_game


@pytest.fixture(scope="module", params=[("mare-balticum", 4), ("blackrock-city", 3)], ids=lambda p: p[0])
def events(request):
    return finished_game(*request.param, seed=1).events


@pytest.mark.parametrize("store", [entry_of, canonical], ids=["format 2", "format 1"])
def test_an_event_is_read_back_as_it_was_stored(events, store):
    for event, other in zip(events, events[-1:] + events, strict=False):
        entry = store(event)
        assert repr(event_in(entry)) == repr(event)
        assert as_json(entry) == canonical(event)
        assert has_hash(entry, event.hash)
        assert not has_hash(entry, other.hash)


def test_the_encoding_is_a_stored_format():
    event = Event(1, 2, 3, "T", None, {"b": LARGEST_NUMBER, "a": "ø"}, "ab" * 32)
    fields, data = "97 01 02 03 a154 c0", "82 a161 a2c3b8 a162 cf001fffffffffffff"
    assert entry_of(event) == bytes.fromhex(f"{fields} {data} c420 {'ab' * 32}")


def test_an_audit_sees_what_the_reducer_would_or_nothing(events):
    dice, readable = random.Random(1), 0
    for _ in range(3000):
        entry = bytearray(entry_of(dice.choice(events)))
        entry[dice.randrange(1, len(entry))] = dice.randrange(256)
        entry = bytes(entry)
        if (json := as_json(entry)) != entry:
            assert event_in(json) == event_in(entry)
            readable += 1
    assert 0 < readable < 3000
