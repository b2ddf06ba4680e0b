"""Branches: tables that begin at a position of an ended game."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch, TableOptions, whole_number
from events.people import lobby
from events.people.caller import hash_token
from events.people.draft import Draft
from events.people.state import HOST, Member, People
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.api.tables import CreatedTable
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model.ids import new_secret
from service.review import branches

routes = blueprint("branches", "Branches")


class NewBranch(Schema):
    seq = whole_number(1, required=True, metadata={"description": "Begins after this event's step."})
    shown = Switch(load_default=False, metadata={"description": "To everyone who can open the original."})
    options = fields.Nested(TableOptions, load_default=dict)


class Link(Schema):
    id = fields.String(required=True)
    seq = fields.Integer(required=True, metadata={"description": "Where in the original the branch begins."})


class Family(Schema):
    original = fields.Nested(Link, required=True, allow_none=True)
    branches = fields.List(fields.Nested(Link), required=True)


@routes.post("/tables/<table_id>/branches")
@at_table
@routes.arguments(NewBranch)
@routes.response(201, CreatedTable)
@limited(rates.TABLES)
def open_branch(visit: Visit, new: Json) -> Response:
    """Opens a branch, whose seats are then taken as at any table. The caller's token hosts it too."""
    token = new_secret()

    def begin(draft: Draft) -> None:
        hosts = map(draft.device, (hash_token(token), *visit.caller.token_hashes))
        lobby.begin(draft, People(opener=Member(HOST, dict.fromkeys(hosts, ""))))

    branch = branches.open_branch(
        current(), visit.stored, visit.caller, new["seq"], new["shown"], begin, new["options"]
    )
    return answer(
        {"id": branch.id, "host_token": token, "seed_commitment": branch.table.seed_commitment}, 201
    )


@routes.get("/tables/<table_id>/branches")
@at_table
@routes.response(200, Family)
def list_branches(visit: Visit) -> Response:
    """This table's branches and its original, as far as the caller may know of them."""
    ctx, stored, origin = current(), visit.stored, visit.stored.roster.origin
    known = origin if branches.original_of(ctx, stored, visit.caller) else None
    found = branches.branches(ctx, stored, visit.caller)
    return answer(
        {
            "original": known and {"id": known.table, "seq": known.seq},
            "branches": [{"id": branch.id, "seq": start.seq} for start, branch in found],
        }
    )
