"""Disputes on their way into a record, and out of one."""

from collections.abc import Sequence
from typing import Any

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from events.canonical import Json, canonical
from events.fields import whole_number
from events.record.form import LATEST_TIME
from events.refusal import N_
from service.audit.disputes import case_store
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import (
    DISPUTES_A_SEAT,
    REFUSALS_A_DISPUTE,
    STATEMENTS_A_SEAT,
    WORDS_LENGTH,
    Dispute,
    Statement,
)
from service.context import Context
from service.model.errors import Malformed
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.model.validation import checked_text
from service.store.writes import Write

ATTESTATION_BYTES = 4000


def _are_words(text: str) -> None:
    try:
        checked_text(text, WORDS_LENGTH)
    except Malformed as error:
        raise ValidationError(str(error)) from None


def _is_small(attestation: Json) -> None:
    if len(canonical(attestation)) > ATTESTATION_BYTES:
        raise ValidationError(f"An attestation has at most {ATTESTATION_BYTES} bytes.")


def _words(about: str) -> fields.String:
    return fields.String(load_default=None, validate=_are_words, metadata={"description": about})


class _Said(Schema):
    class Meta:
        unknown = EXCLUDE

    id = fields.String(validate=validate.Regexp(r"(?!(new|reason|ruling)$)[a-z0-9]{1,32}(?![\s\S])"))
    at = whole_number(most=LATEST_TIME)
    seat = whole_number(load_default=None, metadata={"description": "Null for the host or the operator."})


class RecordedStatement(_Said):
    text = _words("Null once erased.")


class RecordedDispute(_Said):
    seq = whole_number(1, required=True)
    reason = _words("Null once erased.")
    statements = fields.List(fields.Nested(RecordedStatement), load_default=list)
    ruling_reason = _words("Null until there is a ruling, and once erased.")
    attestations = fields.List(
        fields.Dict(validate=_is_small),
        load_default=list,
        validate=validate.Length(max=REFUSALS_A_DISPUTE + 1),
        metadata={"description": "The signed refusals and ruling."},
    )


_RECORDED = RecordedDispute()


def recorded(dispute: Dispute) -> Json:
    """Without a ruling that is only proposed."""
    entry: Json = msgspec.json.decode(canonical(dispute))
    return entry | {"ruling_reason": None if entry.pop("proposal") else dispute.ruling_reason}


def exported(ctx: Context, stored: StoredTable) -> list[Json]:
    return [recorded(dispute) for dispute in case_store.all_of(ctx, stored.id)]


def import_writes(ctx: Context, stored: StoredTable, disputes: Sequence[Json]) -> list[Write]:
    """What stores a verified record's disputes. The table need not be stored yet."""
    return [case_store.kept(ctx, stored.id).put(_read(stored, disputes))] if disputes else []


def imported_roster(ctx: Context, stored: StoredTable, disputes: Sequence[Json]) -> Roster:
    """The sitting's roster, which has `signed_by` already, with the summary of these disputes."""
    return case_store.summarised(
        stored.roster, [Case.of(ctx, stored, one) for one in _read(stored, disputes)]
    )


def _read(stored: StoredTable, entries: Sequence[Json]) -> list[Dispute]:
    authors = len(stored.roster.players) + 1
    said = sum(len(each) for entry in entries if isinstance(each := entry.get("statements"), list))
    if len(entries) > authors * DISPUTES_A_SEAT or said > authors * STATEMENTS_A_SEAT:
        raise Malformed(
            N_("A game holds at most %(disputes)s disputes and %(statements)s statements for each player."),
            disputes=DISPUTES_A_SEAT,
            statements=STATEMENTS_A_SEAT,
        )
    disputes: dict[str, Dispute] = {}
    for index, entry in enumerate(entries):
        try:
            dispute = _dispute(stored, _RECORDED.load(entry), index)
            if disputes.setdefault(dispute.id, dispute) is not dispute:
                raise ValidationError({"id": ["Another dispute has the same."]})
        except ValidationError as error:
            raise Malformed.by(error, f"disputes.{index}") from None
    return list(disputes.values())


def _dispute(stored: StoredTable, parts: dict[str, Any], index: int) -> Dispute:
    last = stored.history.last
    statements = tuple(
        Statement(**{"id": str(number), "at": last.at, **said})
        for number, said in enumerate(parts["statements"], 1)
    )
    parts |= {"statements": statements, "attestations": tuple(parts["attestations"])}
    dispute = Dispute(**{"id": str(index + 1), "at": last.at, **parts})
    if dispute.seq > last.seq:
        raise ValidationError({"seq": [f"The events run from 1 to {last.seq}."]})
    seats = {dispute.seat, *(said.seat for said in statements)}
    if not seats <= {None, *range(len(stored.roster.players))}:
        raise ValidationError({"seat": ["There is no such seat at this table."]})
    return dispute
