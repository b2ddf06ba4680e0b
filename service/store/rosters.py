"""A roster as Redis holds it: a stream of the people's events, and one private value in the `about` hash."""

from collections.abc import Iterable, Iterator

import msgspec

from events.canonical import canonical
from events.people.facts import Entry
from events.people.roster import Roster
from service.slices import in_slices
from service.store.writes import Write

PRIVATE = "private"

decode_private = msgspec.json.Decoder(Roster).decode
_decode_entry = msgspec.json.Decoder(Entry).decode


def roster_in(private: bytes, entries: Iterable[bytes]) -> Roster:
    roster = decode_private(private).extended(map(_decode_entry, in_slices(entries)))
    if not roster.entries:
        raise msgspec.DecodeError("the people's stream is empty")
    return roster


def roster_writes(about: str, stream: str, before: Roster, after: Roster) -> Iterator[Write]:
    for entry in after.entries[len(before.entries) :]:
        yield "XADD", stream, f"{entry.number}-0", "event", canonical(entry).decode()
    yield "HSET", about, PRIVATE, canonical(after.private).decode()
