"""Who vouches for a record: its signature, its seal, and the refusals and rulings in its disputes."""

from collections.abc import Mapping, Sequence
from typing import Any

from events.canonical import Json
from events.chain import Event
from events.pace import Pace
from events.record.report import Check, failed, passed, unchecked
from events.refusal import N_
from events.signing import attestation_message, is_signed, receipt_message, seal_message

VERDICTS = ("upheld", "rejected")


def check_signature(record: Json, last: Event) -> Check:
    message = receipt_message(record["table"], last.seq, last.hash)
    if is_signed(message, record["signature"], record["public_key"]):
        return passed(
            "signature",
            N_(
                "The last event is signed. Each event is linked to the one before, so the signature covers "
                "them all."
            ),
        )
    return failed("signature", None, N_("The signature does not fit the last event and the record's key."))


def check_seal(record: Json) -> Check:
    seal = record["seal"]
    if not is_signed(seal_message(record), seal["signature"], seal["public_key"]):
        return failed("seal", None, N_("The seal is broken: the file was changed after it was exported."))
    if seal["public_key"] != record["public_key"]:
        template = N_(
            "Names and notes are unchecked: they were sealed by another key than the game's, %(key)s."
        )
        return unchecked("seal", template, key=seal["public_key"])
    return passed("seal", N_("The seal is whole: names, notes and disputes are as they were exported."))


def check_signer(record: Json, public_key: str | None, *, vouched_for: bool) -> Check:
    """`vouched_for` says that a player holds a receipt of this history under the record's key."""
    key = record["public_key"]
    if public_key is None and vouched_for:
        return passed("signer", N_("The record is signed by the key that signed the receipts."))
    if public_key is None:
        template = N_(
            "The signer is unchecked. Anyone can sign with a key of their own, "
            "so compare this one with the server's: %(key)s."
        )
        return unchecked("signer", template, key=key)
    if public_key == key:
        return passed("signer", N_("The record is signed by the expected key."))
    if public_key == record["seal"]["public_key"]:
        template = N_("The expected key only sealed this file. The game itself is signed by %(key)s.")
    else:
        template = N_("The record is not signed by the expected key, but by %(key)s.")
    return failed("signer", None, template, key=key)


def check_attestations(
    disputes: Sequence[Json], table_id: str, public_key: str, reversals: Mapping[int, int], pace: Pace = iter
) -> Check:
    upheld = set()
    for dispute in pace(disputes):
        about, attestations = dispute["seq"], dispute.get("attestations", [])
        if not isinstance(attestations, list) or not all(
            _is_genuine(attestation, table_id, public_key) for attestation in attestations
        ):
            template = N_(
                "The dispute about event %(seq)s has a refusal or ruling that the game's server "
                "did not sign for this table."
            )
            return failed("attestations", about, template)
        for ruling in (attestation for attestation in attestations if attestation["kind"] == "ruling"):
            if ruling.get("seq") != about or ruling.get("verdict") not in VERDICTS:
                template = N_(
                    "The dispute about event %(seq)s has a ruling that is no verdict on that event."
                )
                return failed("attestations", about, template)
            if ruling.get("dispute") and not _rests_on(ruling, attestations):
                template = N_(
                    "The dispute about event %(seq)s lacks the evidence that its ruling was made on."
                )
                return failed("attestations", about, template)
            if "disputer" in ruling and ruling["disputer"] != dispute.get("seat"):
                template = N_(
                    "The dispute about event %(seq)s names another player than the one that its ruling "
                    "was signed for."
                )
                return failed("attestations", about, template)
            if ruling["verdict"] == "upheld":
                upheld.add(about)
    for seq, expiry in reversals.items():
        if expiry not in upheld:
            template = N_(
                "Event %(seq)s gives back the bandit lost when the hourglass ran out in event %(expiry)s, "
                "but no ruling allows that."
            )
            return failed("attestations", seq, template, expiry=expiry)
    if any(dispute.get("attestations") for dispute in disputes):
        return passed("attestations", N_("Every refusal and ruling is signed by the game's server."))
    return passed("attestations", N_("There is no refusal or ruling to check."))


def _rests_on(ruling: Json, attestations: Sequence[Json]) -> bool:
    """Whether the refusals beside a ruling are exactly those that it names."""
    named = ruling.get("evidence", [])
    refusals = [one["signature"] for one in attestations if one["kind"] == "refusal"]
    return isinstance(named, list) and sorted(map(str, named)) == sorted(refusals)


def _is_genuine(attestation: Any, table_id: str, public_key: str) -> bool:
    return (
        isinstance(attestation, dict)
        and isinstance(attestation.get("kind"), str)
        and type(attestation.get("at")) is int
        and attestation.get("table") == table_id
        and is_signed(attestation_message(attestation), attestation.get("signature"), public_key)
    )
