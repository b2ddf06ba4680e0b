"""Who made a disputed move, as the API tells it."""

from typing import get_args

from marshmallow import Schema, fields

from events.fields import one_of
from service.audit.authorship import Kind


class MadeBy(Schema):
    kind = one_of(get_args(Kind), required=True)
    seat = fields.Integer(required=True)
    public_key = fields.String(required=True, allow_none=True)
    since = fields.Integer(
        attribute="since.first.seq",
        dump_default=None,
        allow_none=True,
        metadata={"description": "A further device's first move."},
    )
    reissued = fields.Integer(
        attribute="reissued.first.seq",
        dump_default=None,
        allow_none=True,
        metadata={"description": "Where the seat's link was reissued."},
    )
    admitted = fields.List(
        fields.String(),
        metadata={"description": "In words: each device that others had let in, and could have made it."},
    )
