"""The library, and what decides how a game appears in it: its listing and its names."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.errors import NotFound
from events.fields import Switch, one_of
from events.games import GAMES
from events.people.settings import erase_name, set_listed
from events.refusal import N_
from service.api.auth import Visit, at_table, known_bearer
from service.api.routing import blueprint
from service.api.schemas import Result
from service.http.answers import answer
from service.http.context import current
from service.library import search
from service.play import people
from service.store.library import MARKS, Entry

routes = blueprint("library", "The library")


class PastGame(Schema):
    id = fields.String(required=True)
    game = one_of(GAMES, required=True)
    ended_at = fields.Integer(required=True)
    names = fields.List(fields.String(), required=True)
    result = fields.Nested(Result, required=True, allow_none=True)
    listed = fields.Boolean(required=True)
    has_notes = fields.Boolean(required=True)
    marks = fields.List(one_of(MARKS), required=True)


class LibraryPage(Schema):
    games = fields.List(fields.Nested(PastGame), required=True)
    next_page = fields.Integer(required=True, allow_none=True)


class Listing(Schema):
    listed = Switch(required=True)


class Names(Schema):
    names = fields.List(fields.String(), required=True)


@routes.get("/library")
@routes.arguments(search.SearchSchema, location="query")
@routes.response(200, LibraryPage)
def list_games(asked: search.Search) -> Response:
    """Ended games, newest first: those that are listed, and those that the token plays, hosts or imported."""
    found = search.find(current(), known_bearer(), asked)
    games = [_shown(entry, entry.id in found.with_notes) for entry in found.entries]
    return answer({"games": games, "next_page": asked.page + 1 if found.has_more else None})


@routes.put("/tables/<table_id>/listing")
@at_table
@routes.arguments(Listing)
@routes.response(200, Listing)
def change_listing(visit: Visit, listing: Json) -> Response:
    """The host lists a table; the host or any of its players unlists it."""
    stored = people.act(current(), visit.stored.id, visit.caller, set_listed, listing["listed"])
    return answer({"listed": stored.roster.listed})


@routes.delete("/tables/<table_id>/names/<int:seat>")
@at_table
@routes.response(200, Names)
def erase(visit: Visit, seat: int) -> Response:
    """Erases a seat's name for good, with that seat's token or the host's."""
    players = visit.stored.roster.players
    if seat >= len(players):
        raise NotFound(N_("There is no such seat at this table."))
    stored = people.act(current(), visit.stored.id, visit.caller, erase_name, players[seat].id)
    return answer({"names": stored.roster.typed_names})


def _shown(entry: Entry, has_notes: bool) -> Json:
    plain = ("id", "game", "ended_at", "names", "result", "listed", "marks")
    return {name: getattr(entry, name) for name in plain} | {"has_notes": has_notes}
