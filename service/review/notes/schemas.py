"""What a note says, as it arrives in a request or a record."""

from typing import Any

from marshmallow import EXCLUDE, Schema, fields, validate

from events.fields import Switch, one_of, whole_number
from events.record.form import LATEST_TIME
from service.review.notes.note import MARKS, SHAPES_A_NOTE, TEXT_LENGTH


def _word() -> fields.String:
    return fields.String(
        validate=validate.Regexp(r"^[\w-]{1,64}(?![\s\S])", error="Must be 1 to 64 letters, digits, - or _.")
    )


class _Shapes(fields.List[Any]):
    """Counts before it reads, so that a long list is refused quickly."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            validate.Length(max=SHAPES_A_NOTE, error="A note has at most {max} arrows and rings.")(value)
        return super()._deserialize(value, attr, data, **kwargs)


class Content(Schema):
    text = fields.String(metadata={"description": f"At most {TEXT_LENGTH} characters."})
    mark = one_of(MARKS, allow_none=True)
    arrows = _Shapes(
        fields.List(_word(), validate=validate.Length(equal=2)),
        metadata={"description": "Each is [from, to]: ids of the board's spaces or towns."},
    )
    rings = _Shapes(_word())


class Revision(Content):
    private = Switch()


class NewNote(Revision):
    seq = whole_number(1, required=True)


class RecordedNote(Content):
    class Meta:
        unknown = EXCLUDE

    id = _word()
    seq = whole_number(1, required=True)
    author = fields.String(allow_none=True)
    seat = whole_number(allow_none=True)
    at = whole_number(0, LATEST_TIME)
    edited_at = whole_number(0, LATEST_TIME, allow_none=True)
