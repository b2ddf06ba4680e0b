"""Who made each move: what the players' signatures prove, and what is only the server's word."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

import msgspec

from events.chain import Event
from events.signing import command_message, is_player_key, is_signed_by_player, move_message

Kind = Literal["joined", "device", "unsigned", "bot", "clock"]


class SignedMove(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """As it is stored, and as a record holds it. A seat's own command is signed in the same form."""

    event: int
    """The move's own `seq`."""
    seq: int
    """That of the view which the player acted on."""
    signature: str
    public_key: str | None = None
    """Of a further device. Without it, the key is the seat's nonce."""

    def fits(self, table_id: str, seen: Event, move: Event, nonce: str) -> bool:
        if is_move(move):
            message = move_message(table_id, seen.seq, seen.hash, move.seat, move.data["move"])
        else:
            message = command_message(table_id, seen.seq, seen.hash, move.seat, move.data["command"])
        key = nonce if self.public_key is None else self.public_key
        return is_signed_by_player(message, self.signature, key)


@dataclass(frozen=True)
class Author:
    move: Event
    seat: int
    kind: Kind
    seat_signs: bool
    """The seat was taken with a key, or a further device has signed for it by now."""
    public_key: str | None = None
    since: Event | None = None
    """Of a further device: the first move that it signed."""
    reissued: Event | None = None
    """The newest reissue of the seat's link, unless the move's key is older than that."""


def is_move(event: Event) -> bool:
    return "move" in event.data


def is_own_command(event: Event) -> bool:
    """A resignation, a hand-over or an undo that its seat asked for."""
    return event.seat is not None and "command" in event.data


def command_starts(events: Iterable[Event]) -> dict[int, int]:
    """For each such command, the oldest view on which it can be signed: that of its seat's last own act."""
    starts, acted, dealt = dict[int, int](), dict[int | None, int](), 0
    for event in events:
        if event.type == "GameStarted":
            dealt = event.seq
        elif is_own_command(event):
            starts[event.seq] = acted.get(event.seat, dealt)
        if event.seq in starts or event.data.get("by") == "player":
            acted[event.seat] = event.seq
    return starts


def authors(events: Iterable[Event], signed: Mapping[int, SignedMove]) -> Iterator[Author]:
    """One for each move of a sound log. `signed` is by event, and is not verified here."""
    nonces: list[str] = []
    first_use: dict[tuple[int, str], Event] = {}
    signing: set[int] = set()
    reissues: dict[int, Event] = {}
    for event in events:
        if event.type == "GameStarted":
            nonces = event.data["nonces"]
            signing = {seat for seat, nonce in enumerate(nonces) if is_player_key(nonce)}
        elif event.type == "LinkReissued":
            reissues[event.data["player"]] = event
        elif is_move(event) and (seat := event.seat) is not None:
            entry, reissued = signed.get(event.seq), reissues.get(seat)
            if event.data["by"] != "player":
                yield Author(event, seat, event.data["by"], seat in signing)
            elif entry is None:
                yield Author(event, seat, "unsigned", seat in signing, reissued=reissued)
            elif entry.public_key is None or entry.public_key == nonces[seat]:
                yield Author(event, seat, "joined", True, nonces[seat])
            else:
                signing.add(seat)
                since = first_use.setdefault((seat, entry.public_key), event)
                came_by = reissued if reissued and reissued.seq < since.seq else None
                yield Author(event, seat, "device", True, entry.public_key, since, came_by)
