"""What a note says, as it arrives in a request or a record."""

from typing import Any

from marshmallow import Schema, fields, validate

from events.fields import Switch, one_of, whole_number
from service.review.notes.note import MARKDOWN, MARKS, SHAPES_A_NOTE, TEXT_LENGTH
from service.review.recorded import Recorded, word


class ShortList(fields.List[Any]):
    """Counts before it reads, so that a long list is refused quickly."""

    def __init__(self, inner: fields.Field[Any], length: validate.Length, **options: Any) -> None:
        super().__init__(inner, validate=length, **options)
        self._length = length

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            self._length(value)
        return super()._deserialize(value, attr, data, **kwargs)


_FEW_SHAPES = validate.Length(max=SHAPES_A_NOTE, error="A note has at most {max} arrows and rings.")


class Content(Schema):
    text = fields.String(metadata={"description": f"Markdown, of at most {TEXT_LENGTH} characters."})
    mark = one_of(MARKS, allow_none=True)
    arrows = ShortList(
        fields.List(word(), validate=validate.Length(equal=2)),
        _FEW_SHAPES,
        metadata={"description": "Each is [from, to]: ids of the board's spaces or towns."},
    )
    rings = ShortList(word(), _FEW_SHAPES)
    question = Switch(metadata={"description": "The text is asked before the move is shown."})


class Keyed(Schema):
    key = fields.String(
        validate=validate.Length(1, 200), metadata={"description": "Makes the request safe to repeat."}
    )


class Versioned(Schema):
    version = word(metadata={"description": "As last read. If it has changed since, the answer is 409."})


class Writing(Content):
    private = Switch()


class Revision(Writing, Versioned):
    pass


class NewNote(Writing, Keyed):
    seq = whole_number(1, required=True)


class RecordedNote(Recorded, Content):
    # A record may have further fields, so any other value means plain text.
    format = fields.Function(deserialize=lambda name: MARKDOWN if name == MARKDOWN else None, allow_none=True)
