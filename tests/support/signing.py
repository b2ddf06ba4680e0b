"""Players who sign their moves, and the evidence files that their browsers would save."""

import base64
import hashlib
import json
import random

from nacl.signing import SigningKey

from tests.support.games import eventful_ending, started
from tests.support.records import SERVER, receipt_file, record_of


class Key:
    """Written from docs/record.md, with none of the server's code."""

    def __init__(self, name):
        self._key = SigningKey(hashlib.sha256(str(name).encode()).digest())
        self.hex = bytes(self._key.verify_key).hex()
        self.public = "ed25519:" + base64.urlsafe_b64encode(bytes.fromhex(self.hex)).decode().rstrip("=")

    def sign(self, table, seq, hash, seat, move, kind="move"):
        text = json.dumps(move, sort_keys=True, separators=(",", ":"))
        return self._key.sign(f"timeglas-{kind}:{table}:{seq}:{hash}:{seat}:{text}".encode()).signature.hex()

    def signed(self, view, move, kind="move"):
        """What `POST /moves` takes as `signed`."""
        seen = view["receipt"]
        return {
            "seq": seen["seq"],
            "signature": self.sign(seen["table"], seen["seq"], seen["hash"], view["seat"], move, kind),
        }


KEYS = [Key(seat) for seat in range(5)]
PHONE = Key("a further device")


def keyed_start(game, seats, options=None, seed=0):
    return started(game, seats, options, seed, [key.public for key in KEYS[:seats]])


def keyed_game(game, seats, options=None, seed=0, pauses=False):
    """An eventful game, in which every seat was taken with its key."""
    dice = random.Random(seed)
    options = {"turn_seconds": dice.choice([None, 2, 60]), **(options or {})}
    return eventful_ending(keyed_start(game, seats, options, seed), dice, pauses)


def own_moves(history, seat=None):
    return [
        event for event in history.events if event.data.get("by") == "player" and seat in (None, event.seat)
    ]


def entry(history, move, key=None, seq=None):
    """A move's or a command's signature, on the view just before it. With `key`, a further device's."""
    seq = move.seq - 1 if seq is None else seq
    seen = history.events[seq - 1]
    kind = "move" if "move" in move.data else "command"
    signature = (key or KEYS[move.seat]).sign(history.id, seq, seen.hash, move.seat, move.data[kind], kind)
    return {"event": move.seq, "seq": seq, "signature": signature} | (
        {"public_key": key.public} if key else {}
    )


def signatures(history):
    """Of every move by a seat that has its key, on the oldest view of its prompt and the newest in turn."""
    return [
        entry(
            history, move, seq=history.positions[move.step - 2].prompts[move.seat] if move.step % 2 else None
        )
        for move in own_moves(history)
        if history.table.nonces[move.seat] == KEYS[move.seat].public
    ]


def signed_record(history, entries=None):
    return SERVER.seal(
        record_of(history) | {"signed_moves": signatures(history) if entries is None else entries}
    )


def kept_by(history, seat=0, seqs=(), **more):
    """The receipt file of the browser that took this seat."""
    return receipt_file(history, seqs, seat) | {"public_keys": [KEYS[seat].public], **more}


def evidence(record, *seats):
    return {"format": "timeglas-evidence", "version": 1, "record": record, "seats": list(seats)}


def keyed_table(api, game, seats, **options):
    """A table of the API whose game has started, with each seat taken by its key."""
    table = api.open_table(game, seats, **options)
    for name, key in zip(("Ann", "Bo", "Cy", "Dea", "Eli"), KEYS[:seats], strict=False):
        table.sit(name, nonce=key.public)
    return table


def move_signed(table, seat, move, key=None):
    """With `key`, from a further device."""
    view = table.view(seat)
    signed = (key or KEYS[seat]).signed(view, move) | ({"public_key": key.public} if key else {})
    return table.move(seat, move, prompt=view["prompt"], signed=signed)
