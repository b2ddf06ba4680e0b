"""Where notes are kept. Private ones have a key for each author, which no other reader ever opens."""

from collections.abc import Iterable

import msgspec

from events.canonical import canonical
from service.annotations.note import Note
from service.caller import Caller
from service.sitting import Sitting
from service.store import keys
from service.store.writes import Write
from service.timeglas import Timeglas

ANNOTATED = keys.index("annotated")
"""The tables that have shared notes, running ones too. Scores are 0, to suit an intersection."""

_decode = msgspec.json.Decoder(Note).decode


def shared_key(table_id: str) -> str:
    return keys.table(table_id, "notes")


def private_key(table_id: str, holder: str) -> str:
    return keys.table(table_id, f"private-notes:{holder}")


def withdrawn_key(table_id: str) -> str:
    """The ids of shared notes that were removed or made private, which no import brings back."""
    return keys.table(table_id, "withdrawn-notes")


def key_of(table_id: str, note: Note) -> str:
    return private_key(table_id, note.holder) if note.private else shared_key(table_id)


def keys_for(table_id: str, caller: Caller) -> list[str]:
    return [shared_key(table_id), *(private_key(table_id, holder) for holder in caller.holders)]


def put(table_id: str, note: Note) -> Write:
    return "HSET", key_of(table_id, note), note.id, canonical(note).decode()


def stored(timeglas: Timeglas, table_id: str, caller: Caller) -> list[Note]:
    """The shared notes and the caller's private ones, by move and then by age."""
    with timeglas.redis.pipeline(transaction=False) as pipeline:
        for key in keys_for(table_id, caller):
            pipeline.hvals(key)
        notes = [_decode(note) for found in pipeline.execute() for note in found]
    return sorted(notes, key=lambda note: (note.seq, note.at, note.id))


def readable(notes: Iterable[Note], sitting: Sitting, caller: Caller) -> list[Note]:
    """Until the game ends, every note is its writer's alone: it could give a secret away."""
    return [note for note in notes if sitting.table.has_ended or note.holder in caller.holders]


def visible(timeglas: Timeglas, sitting: Sitting, caller: Caller) -> list[Note]:
    return readable(stored(timeglas, sitting.id, caller), sitting, caller)


def has_shared_notes(timeglas: Timeglas, sitting: Sitting) -> bool:
    return sitting.table.has_ended and bool(timeglas.redis.exists(shared_key(sitting.id)))


def index_write(table_id: str, annotated: bool) -> Write:
    return ("ZADD", ANNOTATED, 0, table_id) if annotated else ("ZREM", ANNOTATED, table_id)


def reindex_writes(timeglas: Timeglas, table_id: str) -> list[Write]:
    """Remakes the table's entry in `ANNOTATED`."""
    return [index_write(table_id, bool(timeglas.redis.exists(shared_key(table_id))))]
