"""Compares a record with what players were told while they played."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import msgspec

from events.canonical import Json
from events.chain import Event
from events.chance import commitment
from events.pace import Pace
from events.record.report import Check, failed, passed, quoted, unchecked
from events.refusal import N_
from events.signing import is_signed, people_message, receipt_message


class Head(msgspec.Struct, frozen=True):
    """The newest of the people's events."""

    number: int
    hash: str
    at_end: str
    """Once the game has ended: the hash of the last one from before that. Until then it is empty."""
    signature: str


class Receipt(msgspec.Struct, frozen=True):
    table: str
    seq: int
    hash: str
    public_key: str
    signature: str
    people: Head | None = None


def read_receipts(files: Sequence[Json], pace: Pace = iter) -> list[Receipt | None]:
    """With None for each that is damaged."""
    return [*map(_if_genuine, pace(entry for file in files for entry in file["receipts"]))]


def has_seen_more(receipts: Sequence[Receipt | None], people: Sequence[str]) -> bool:
    return any(one and one.people and one.people.number > len(people) for one in receipts)


def check_receipts(
    record: Json,
    events: Sequence[Event],
    people: Sequence[str] | None,
    files: Sequence[Json],
    read: Sequence[Receipt | None],
) -> Check:
    """`events` are those whose chain holds, and `people` the hashes of the people's events, unless unsound.

    Genuine receipts are checked first, so that a forged one cannot hide what they prove.
    """
    genuine = sorted((receipt for receipt in read if receipt), key=lambda receipt: receipt.seq)
    if fault := _contradiction(record, events, genuine) or _missing_people_events(people, genuine):
        return fault
    for file in files:
        if fault := _wrong_seed_or_nonce(record, events, file):
            return fault
    if len(genuine) < len(read):
        template = N_(
            "Receipt number %(number)s is damaged: its signature does not fit. "
            "Save the evidence again, or take that receipt out of the file."
        )
        return replace(failed("receipts", None, template, number=read.index(None) + 1), blames_the_file=True)
    if not genuine:
        return unchecked("receipts", N_("The receipt file holds no receipts."))
    template = N_("Every receipt is in this history, so it has not been rewritten up to event %(newest)s.")
    return passed("receipts", template, newest=genuine[-1].seq)


def _if_genuine(entry: Any) -> Receipt | None:
    try:
        receipt = msgspec.convert(entry, Receipt)
    except msgspec.ValidationError:
        return None
    message = receipt_message(receipt.table, receipt.seq, receipt.hash)
    head, key = receipt.people, receipt.public_key
    if head and not is_signed(
        people_message(receipt.table, head.number, head.hash, head.at_end), head.signature, key
    ):
        return None
    return receipt if is_signed(message, receipt.signature, key) else None


def _missing_people_events(people: Sequence[str] | None, receipts: Sequence[Receipt]) -> Check | None:
    """The people's events go on after the game, so a record may be older than a receipt for its end."""
    for receipt in receipts:
        if (head := receipt.people) is None or people is None:
            continue
        is_held = 1 <= head.number <= len(people) and people[head.number - 1] == head.hash
        if not is_held and not (len(people) < head.number and head.at_end in people):
            template = N_(
                "By event %(seq)s the server had signed for something about seats or devices that this "
                "record leaves out or tells otherwise."
            )
            return failed("receipts", receipt.seq, template)
    return None


def _contradiction(record: Json, events: Sequence[Event], receipts: Sequence[Receipt]) -> Check | None:
    for receipt in receipts:
        if receipt.table != record["table"]:
            return _another_table(record, receipt.table)
        if receipt.public_key != record["public_key"]:
            template = N_("The receipt for event %(seq)s is signed by another key than the record: %(key)s.")
            return failed("receipts", receipt.seq, template, key=receipt.public_key)
        if not 1 <= receipt.seq <= len(events) or events[receipt.seq - 1].hash != receipt.hash:
            template = N_(
                "The server signed a receipt for event %(seq)s that is not in this history: "
                "the log was rewritten at or before that event."
            )
            return failed("receipts", receipt.seq, template)
    return None


def _wrong_seed_or_nonce(record: Json, events: Sequence[Event], file: Json) -> Check | None:
    if file["table"] != record["table"]:
        return _another_table(record, file["table"])
    if file.get("seed_commitment") not in (None, commitment(record["seed"])):
        template = N_("The player saw another commitment before joining, so this is not the promised seed.")
        return failed("receipts", 1, template)
    start = next((event for event in events if event.type == "GameStarted"), None)
    nonces = start and start.data.get("nonces")
    if start and file.get("nonce") and not (isinstance(nonces, list) and file["nonce"] in nonces):
        template = N_("The player's nonce is not among those in event %(seq)s, so it had no say in the deal.")
        return failed("receipts", start.seq, template)
    return None


def _another_table(record: Json, table: str) -> Check:
    template = N_("The receipts are from table %(theirs)s, but this is the record of table %(ours)s.")
    return failed("receipts", None, template, theirs=quoted(table), ours=quoted(record["table"]))
