"""Compares a record with what players were told while they played."""

from collections.abc import Sequence
from typing import Any

import msgspec

from events.canonical import Json
from events.chain import Event
from events.chance import commitment
from events.pace import Pace
from events.record.report import Check, failed, passed, quoted, unchecked
from events.refusal import N_
from events.signing import is_signed, receipt_message


class Receipt(msgspec.Struct, frozen=True):
    table: str
    seq: int
    hash: str
    public_key: str
    signature: str


def check_receipts(record: Json, events: Sequence[Event], files: Sequence[Json], pace: Pace = iter) -> Check:
    """`events` are those whose chain holds. A genuine receipt speaks first: no forgery can drown it."""
    read = [*map(_if_genuine, pace(entry for file in files for entry in file["receipts"]))]
    genuine = sorted((receipt for receipt in read if receipt), key=lambda receipt: receipt.seq)
    if fault := _contradiction(record, events, genuine):
        return fault
    for file in files:
        if fault := _broken_promise(record, events, file):
            return fault
    if len(genuine) < len(read):
        template = N_(
            "Receipt number %(number)s is damaged or forged: its signature does not fit. "
            "That says nothing against the game."
        )
        return failed("receipts", None, template, number=read.index(None) + 1)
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
    return receipt if is_signed(message, receipt.signature, receipt.public_key) else None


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


def _broken_promise(record: Json, events: Sequence[Event], file: Json) -> Check | None:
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
