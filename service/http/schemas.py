"""Fields that the API's bodies and the pages' forms have in common."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from events.errors import Malformed
from events.fields import whole_number
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.model.validation import checked_text


class Words(fields.String):
    """What someone has typed. Its message is a Malformed, which a page can translate."""

    def __init__(self, limit: int) -> None:
        super().__init__(required=True, validate=validate.Length(1, limit))
        self._limit = limit

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        try:
            return checked_text(super()._deserialize(value, attr, data, **kwargs), self._limit)
        except Malformed as error:
            raise ValidationError([error]) from None


class Prompted(Schema):
    prompt = fields.String(required=True, metadata={"description": "From the seat's latest view."})


class Question(Schema):
    at = whole_number(required=True, metadata={"description": "The position after this event's step."})


class Reasoned(Schema):
    reason = Words(WORDS_LENGTH)


class NewDispute(Reasoned):
    seq = whole_number(1, load_default=None, metadata={"description": "May be left out with `refusal`."})
    refusal = fields.String(load_default=None, metadata={"description": "The id of one's own refused move."})


class NewStatement(Schema):
    text = Words(WORDS_LENGTH)
