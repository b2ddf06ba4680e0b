"""Handing a seat to a bot, resigning, and agreeing to abandon the game."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import one_of
from events.refusal import N_
from events.table.facts import BOT_LEVELS, BotLevel
from service.api.auth import Visit, at_table, seated
from service.api.routing import blueprint
from service.api.schemas import View, seats_field
from service.http.answers import answer
from service.http.context import current
from service.http.limits import unlimited
from service.model.errors import NotFound
from service.model.stored_table import StoredTable
from service.play import absence, leaving
from service.play.views import full_view

routes = blueprint("leaving", "Leaving a game")


class StandIn(Schema):
    bot = one_of(BOT_LEVELS, required=True)


class AbandonVotes(Schema):
    votes = seats_field()
    voters = seats_field()
    abandoned = fields.Boolean(required=True)


class Absence(Schema):
    seat = fields.Integer(required=True)
    votes = seats_field()
    needs = seats_field()


class Absences(Schema):
    away = fields.List(fields.Nested(Absence), required=True)
    minded = seats_field()


@routes.put("/tables/<table_id>/seats/<int:seat>/bot")
@at_table
@routes.arguments(StandIn)
@routes.response(200, View)
@unlimited
def hand_over(visit: Visit, stand_in: Json, seat: int) -> Response:
    """Hands a seat to a bot: with its own token, or with the host's if its player is not connected."""
    return _handed(visit, seat, stand_in["bot"])


@routes.delete("/tables/<table_id>/seats/<int:seat>/bot")
@at_table
@routes.response(200, View)
def take_back(visit: Visit, seat: int) -> Response:
    """Takes a seat back from its bot."""
    return _handed(visit, seat, None)


@routes.get("/tables/<table_id>/away")
@at_table
@routes.response(200, Absences)
def show_absences(visit: Visit) -> Response:
    """The seats that the others could let a bot mind now, and those that one is minding."""
    return _absences(visit.stored)


@routes.post("/tables/<table_id>/seats/<int:seat>/mind")
@seated
@routes.response(200, Absences)
@unlimited
def mind(visit: Visit, seat: int) -> Response:
    """Agrees to let a bot mind a seat whose player has been awaited and away for five minutes."""
    return _absences(absence.vote(current(), visit.stored.id, visit.caller, player_at(visit, seat), True))


@routes.delete("/tables/<table_id>/seats/<int:seat>/mind")
@seated
@routes.response(200, Absences)
def wait(visit: Visit, seat: int) -> Response:
    """Withdraws that agreement."""
    return _absences(absence.vote(current(), visit.stored.id, visit.caller, player_at(visit, seat), False))


@routes.post("/tables/<table_id>/resign")
@seated
@routes.response(200, View)
@unlimited
def resign(visit: Visit) -> Response:
    """A bot finishes the game for the token's seat, which cannot win. There is no way back."""
    stored = leaving.resign(current(), visit.stored.id, visit.caller, visit.player)
    return answer(full_view(current(), stored, visit.seat))


@routes.get("/tables/<table_id>/abandon")
@at_table
@routes.response(200, AbandonVotes)
def show_votes(visit: Visit) -> Response:
    """The seats that would abandon the game, and all those that must agree."""
    return _votes(visit.stored)


@routes.post("/tables/<table_id>/abandon")
@seated
@routes.response(200, AbandonVotes)
@unlimited
def vote(visit: Visit) -> Response:
    """Votes to abandon the game. The last vote that is needed ends it."""
    return _votes(leaving.vote(current(), visit.stored.id, visit.caller, visit.player, abandon=True))


@routes.delete("/tables/<table_id>/abandon")
@seated
@routes.response(200, AbandonVotes)
def withdraw(visit: Visit) -> Response:
    """Withdraws the seat's vote."""
    return _votes(leaving.vote(current(), visit.stored.id, visit.caller, visit.player, abandon=False))


def player_at(visit: Visit, seat: int) -> str:
    players = visit.stored.roster.players
    if seat >= len(players):
        raise NotFound(N_("There is no such seat at this table."))
    return players[seat].id


def _absences(stored: StoredTable) -> Response:
    minded = [seat for seat, player in enumerate(stored.roster.players) if player.minded]
    return answer({"away": absence.absences(current(), stored), "minded": minded})


def _handed(visit: Visit, seat: int, bot: BotLevel | None) -> Response:
    stored = leaving.hand_over(current(), visit.stored.id, visit.caller, player_at(visit, seat), bot)
    return answer(full_view(current(), stored, visit.seat))


def _votes(stored: StoredTable) -> Response:
    abandoned = stored.table.status == "abandoned"
    return answer({"votes": leaving.votes(stored), "voters": leaving.voters(stored), "abandoned": abandoned})
