"""From a history to its record, and back."""

import hashlib
from collections.abc import Iterable, Sequence

import msgspec

from events.canonical import Json, canonical
from events.chain import Event
from events.record.reading import FORMAT
from events.record.versions import version_of
from events.signing import Signer
from events.table.history import History


def build_record(
    history: History,
    public_key: str,
    signature: str,
    names: Iterable[str | None],
    annotations: Iterable[Json],
    disputes: Iterable[Json],
    signer: Signer,
    **further: Sequence[Json],
) -> Json:
    """`public_key` and `signature` are those of the last event's receipt; `signer` is whoever exports.

    Of the `further` lists, such as `people`, the empty ones are left out.
    """
    if not history.table.has_ended:
        raise ValueError("a record holds the seed, so only an ended game has one")
    record = {
        "format": FORMAT,
        "version": version_of(history.events),
        "table": history.id,
        "seed": history.seed,
        "events": msgspec.to_builtins(list(history.events)),
        "public_key": public_key,
        "signature": signature,
        "names": list(names),
        "annotations": msgspec.json.decode(canonical(list(annotations))),
        "disputes": msgspec.json.decode(canonical(list(disputes))),
    }
    return signer.seal(record | {name: list(items) for name, items in further.items() if items})


def history_of(record: Json) -> History:
    """Folds a record that has passed verification."""
    return History(record["table"], record["seed"]).extended(msgspec.convert(record["events"], list[Event]))


def import_id(record: Json) -> str:
    """The same on every server and for every export of one game, and no one can choose it."""
    origin = f"timeglas-import:{record['public_key']}:{record['events'][-1]['hash']}"
    return hashlib.sha256(origin.encode()).hexdigest()[:24]
