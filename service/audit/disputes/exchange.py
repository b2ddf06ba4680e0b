"""Disputes on their way into a record, and out of one."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from events.canonical import Json, canonical
from events.errors import Malformed
from events.fields import Switch, one_of, whole_number
from events.people.disputes import DISPUTES_A_SEAT, PROPOSALS_A_DISPUTE, STATEMENTS_A_SEAT
from events.people.draft import Draft
from events.people.facts import DisputeImported
from events.people.state import Eraser, Office
from events.record.form import LATEST_TIME
from events.record.signatures import VERDICTS
from events.refusal import N_
from service.audit.disputes import case_store, dispute_types
from service.audit.disputes.case_store import Case
from service.audit.disputes.dispute_types import REFUSALS_A_DISPUTE, WORDS_LENGTH, Dispute, Statement
from service.context import Context
from service.model.stored_table import StoredTable
from service.model.validation import checked_text
from service.slices import in_slices

ATTESTATION_BYTES = 4000
MOST_SEATS = 8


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


def _id(**options: Any) -> fields.String:
    form = r"(?!(new|reason|ruling)$)[a-z0-9]{1,32}(?![\s\S])"
    return fields.String(validate=validate.Regexp(form), **options)


def _seats() -> fields.List[int]:
    return fields.List(whole_number(), required=True, validate=validate.Length(max=MOST_SEATS))


class _Said(Schema):
    class Meta:
        unknown = EXCLUDE

    id = _id()
    at = whole_number(most=LATEST_TIME)
    seat = whole_number(load_default=None, metadata={"description": "Null for the host or the operator."})


class RecordedStatement(_Said):
    text = _words("Null once erased.")
    by = one_of(get_args(Office), metadata={"description": "Where `seat` is null."})


class Proposal(Schema):
    class Meta:
        unknown = EXCLUDE

    id = _id(required=True)
    verdict = one_of(VERDICTS, required=True)
    annuls = Switch(required=True)
    reason = fields.String(required=True, allow_none=True, validate=_are_words)
    by = one_of(get_args(Office), required=True)
    seats, needs, agreed, objected = (_seats() for _ in range(4))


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
    proposals = fields.List(
        fields.Nested(Proposal),
        validate=validate.Length(max=PROPOSALS_A_DISPUTE),
        metadata={"description": "Every proposed ruling that was not made, with its answers."},
    )
    erased_by = fields.Dict(
        fields.String(),
        one_of(get_args(Eraser)),
        validate=validate.Length(max=(MOST_SEATS + 1) * STATEMENTS_A_SEAT),
        metadata={"description": "By `reason`, `ruling`, or the id of a statement or proposal."},
    )


_RECORDED = RecordedDispute()


def recorded(dispute: Dispute) -> Json:
    """A ruling that is only proposed is the last of its `proposals`."""
    entry: Json = msgspec.json.decode(canonical(dispute.with_proposal_set_aside()))
    optional = ("proposal", "proposals", "erased_by")
    return {name: value for name, value in entry.items() if value or name not in optional}


def exported(ctx: Context, stored: StoredTable) -> list[Json]:
    return [recorded(dispute) for dispute in in_slices(case_store.all_of(ctx, stored.id, stored.roster))]


def add_imported(draft: Draft, case: Case) -> None:
    dispute, words = case_store.to_stored(draft.roster, case)
    draft.words |= words
    draft.is_essential = True
    draft.add(DisputeImported(dispute))


def must_fit(stored: StoredTable, disputes: int, statements: int) -> None:
    authors = len(stored.roster.players) + 1
    if disputes > authors * DISPUTES_A_SEAT or statements > authors * STATEMENTS_A_SEAT:
        raise Malformed(
            N_("A game holds at most %(disputes)s disputes and %(statements)s statements for each player."),
            disputes=DISPUTES_A_SEAT,
            statements=STATEMENTS_A_SEAT,
        )


def read(stored: StoredTable, entries: Sequence[Json]) -> list[Dispute]:
    said = sum(len(each) for entry in entries if isinstance(each := entry.get("statements"), list))
    must_fit(stored, len(entries), said)
    disputes: dict[str, Dispute] = {}
    for index, entry in enumerate(in_slices(entries)):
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
    proposals = msgspec.convert(parts.get("proposals", ()), tuple[dispute_types.Proposal, ...])
    parts |= {"statements": statements, "proposals": proposals, "attestations": tuple(parts["attestations"])}
    dispute = Dispute(**{"id": str(index + 1), "at": last.at, **parts})
    if dispute.seq > last.seq:
        raise ValidationError({"seq": [f"The events run from 1 to {last.seq}."]})
    seats = {dispute.seat, *(said.seat for said in statements)}
    seats.update(*(one.seats + one.needs + one.agreed + one.objected for one in proposals))
    if not seats <= {None, *range(len(stored.roster.players))}:
        raise ValidationError({"seat": ["There is no such seat at this table."]})
    return dispute
