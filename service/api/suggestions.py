"""Suggest a move, and whether a table allows it."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch
from events.people.settings import allow_suggestions, offers_suggestions
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.api.schemas import move_field
from service.http.answers import answer
from service.http.context import current
from service.http.schemas import Prompted
from service.model.stored_table import StoredTable
from service.play import people, suggestions

routes = blueprint("suggestions", "Suggested moves")


class Allowing(Schema):
    allowed = Switch(required=True)


class SuggestionUse(Schema):
    seat = fields.Integer(required=True)
    after = fields.Integer(required=True, metadata={"description": "The table's last `seq` at the time."})
    at = fields.Integer(required=True)


class Suggestions(Schema):
    allowed = fields.Boolean(required=True, metadata={"description": "By the host."})
    offered = fields.Boolean(
        required=True, metadata={"description": "Allowed, or one person plays here outside a tournament."}
    )
    used = fields.List(fields.Nested(SuggestionUse), required=True)


class SuggestedMove(Schema):
    move = move_field(required=True)


@routes.get("/tables/<table_id>/suggestions")
@at_table
@routes.response(200, Suggestions)
def show_suggestions(visit: Visit) -> Response:
    """Whether players may ask for a suggestion, and when they did."""
    return _shown(visit.stored)


@routes.put("/tables/<table_id>/suggestions")
@at_table
@routes.arguments(Allowing)
@routes.response(200, Suggestions)
def allow(visit: Visit, new: Json) -> Response:
    """The host allows suggestions, or stops them."""
    return _shown(people.act(current(), visit.stored.id, visit.caller, allow_suggestions, new["allowed"]))


@routes.post("/tables/<table_id>/suggestions")
@at_table
@routes.arguments(Prompted)
@routes.response(200, SuggestedMove)
def suggest_move(visit: Visit, body: Json) -> Response:
    """What the easy bot would play from the seat's own view. Everyone can see that it was asked."""
    move = suggestions.suggest(current(), visit.stored.id, visit.caller, visit.player, body["prompt"])
    return answer({"move": move})


def _shown(stored: StoredTable) -> Response:
    roster, given = stored.roster, suggestions.given(current(), stored)
    used = [{"seat": each.seat, "after": each.after, "at": each.at} for each in given]
    return answer(
        {"allowed": roster.people.settings.suggestions, "offered": offers_suggestions(roster), "used": used}
    )
