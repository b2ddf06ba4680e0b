"""Records of games played on the pure engine."""

import hmac

from events.canonical import canonical
from events.record.building import build_record
from events.signing import Signer

SERVER = Signer(bytes(range(32)))
STRANGER = Signer(bytes(range(1, 33)))
NAMES = ["Ann", "Søren 🐟", "<script>", "Dee", "Eli"]


def ruling(history, seq, verdict="upheld", signer=SERVER):
    return signer.attest("ruling", history.id, history.last.at, {"seq": seq, "verdict": verdict})


def record_of(history, annotations=(), disputes=None, signer=SERVER):
    """Unless `disputes` are given, each reversed expiry gets the upheld one that it needs."""
    if disputes is None:
        commands = (event.data.get("command", {}) for event in history.events)
        disputes = [
            {
                "seq": seq,
                "reason": "I clicked in time.",
                "attestations": [ruling(history, seq, signer=signer)],
            }
            for seq in (command["seq"] for command in commands if command.get("type") == "reverse_expiry")
        ]
    signature = signer.receipt(history.id, history.last.seq, history.last.hash)["signature"]
    names = NAMES[: len(history.table.nonces)]
    return build_record(history, signer.public_key, signature, names, annotations, disputes, signer)


def receipt_file(history, seqs, seat=0, signer=SERVER):
    return {
        "table": history.id,
        "seed_commitment": history.table.seed_commitment,
        "nonce": history.table.nonces[seat],
        "receipts": [signer.receipt(history.id, seq, history.events[seq - 1].hash) for seq in seqs],
    }


def leaves(document, branches=False, path=()):
    """Every (path, value) in a JSON document; with `branches`, its lists and objects too."""
    for key, value in document.items() if isinstance(document, dict) else enumerate(document):
        has_parts = isinstance(value, dict | list) and value
        if branches or not has_parts:
            yield (*path, key), value
        if has_parts:
            yield from leaves(value, branches, (*path, key))


def replaced(document, path, value):
    """A copy with this value at this path, or with nothing there if the value is `...`."""
    key, *rest = path
    copy = document.copy()
    if rest or value is not ...:
        copy[key] = replaced(document[key], rest, value) if rest else value
    else:
        del copy[key]
    return copy


def forged(record, events, signer=SERVER):
    """The record with these events, numbered, chained, signed and sealed again, as its operator could."""
    previous, chain = record["table"], []
    for seq, event in enumerate(events, 1):
        body = {name: value for name, value in event.items() if name != "hash"} | {"seq": seq}
        previous = hmac.digest(record["seed"].encode(), previous.encode() + canonical(body), "sha256").hex()
        chain.append(body | {"hash": previous})
    signature = signer.receipt(record["table"], len(chain), previous)["signature"]
    return signer.seal(record | {"events": chain, "public_key": signer.public_key, "signature": signature})


def verdict(report):
    """The first failing check and its event, or None."""
    return report.failure and (report.failure.name, report.failure.seq)


def other_values(value):
    """What a value might be changed to: first one like it, then other types, and `...` for none at all."""
    if isinstance(value, bool):
        alike = [not value, int(value)]
    elif isinstance(value, int):
        alike = [value + 1, bool(value), str(value)]
    else:
        alike = [value[:-1] + "10"[value.endswith("1")]] if isinstance(value, str) else [-1]
    return [*alike, *(other for other in (None, [], {}, "") if other != value), ...]
