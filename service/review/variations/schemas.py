"""A variation, as it arrives in a request or a record."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields, validate

from events.fields import whole_number
from service.review.notes.note import NOTES_A_TABLE
from service.review.notes.schemas import ShortList
from service.review.recorded import Recorded
from service.review.variations.variation import MOVES_A_VARIATION, TITLE_LENGTH


class VariationMove(Schema):
    seat = whole_number(required=True)
    move = fields.Dict(
        required=True, metadata={"description": 'As in play, or {"type": "expire_hourglass"}.'}
    )


def moves_field(unknown: Any = None, **options: Any) -> ShortList:
    length = validate.Length(1, MOVES_A_VARIATION, error="A variation has {min} to {max} moves.")
    return ShortList(fields.Nested(VariationMove, unknown=unknown), length, **options)


class Titled(Schema):
    title = fields.String(metadata={"description": f"At most {TITLE_LENGTH} characters."})


class RecordedVariation(Recorded, Titled):
    moves = moves_field(EXCLUDE, required=True)
    annotations = ShortList(fields.Dict(), validate.Length(max=NOTES_A_TABLE))
