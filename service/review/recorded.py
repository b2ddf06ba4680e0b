"""Reading notes and variations out of a record. The importer may remove them, but not edit them."""

from collections.abc import Iterator
from contextlib import contextmanager

from marshmallow import EXCLUDE, Schema, ValidationError, fields, validate

from events.canonical import Json
from events.errors import Malformed
from events.fields import whole_number
from events.people.caller import Caller
from events.record.form import LATEST_TIME
from events.refusal import N_, Refusal
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.review.authored import digest


def word(**options: object) -> fields.String:
    form = validate.Regexp(r"^[\w-]{1,64}(?![\s\S])", error="Must be 1 to 64 letters, digits, - or _.")
    return fields.String(validate=form, **options)  # type: ignore[arg-type]


class Recorded(Schema):
    class Meta:
        unknown = EXCLUDE

    id = word()
    seq = whole_number(1, required=True)
    author = fields.String(allow_none=True)
    seat = whole_number(allow_none=True)
    at = whole_number(0, LATEST_TIME)
    edited_at = whole_number(0, LATEST_TIME, allow_none=True)


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Whatever is wrong is said to be at that place in the record."""
    try:
        yield
    except ValidationError as error:
        raise Malformed.by(error, place) from None
    except (Malformed, Refusal) as error:
        raise Malformed.by(ValidationError(str(error)), place) from None


def as_imported(parts: Json, stored: StoredTable, importer: Caller) -> Json:
    """The fields of an `Authored`, from what has passed `Recorded`."""
    parts, players = parts.copy(), stored.roster.players
    seat, author = parts.pop("seat", None), parts.pop("author", None)
    # What comes without an id must still be known when it comes again.
    parts = {"id": digest([parts, seat, author]), "at": stored.history.last.at} | parts
    if seat is not None and seat >= len(players):
        raise Malformed(N_("There is no such seat at this table."))
    if seat is not None:
        parts["player"] = players[seat].id
    elif author is not None:
        parts["name"] = checked_name(author)
    return parts | {"token_hash": next(iter(importer.token_hashes), ""), "imported": True}
