"""Handing a seat to a bot, resigning, and agreeing to abandon the game."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.errors import NotFound
from events.fields import one_of
from events.people import leaving
from events.people.caller import Caller
from events.people.decide import Command
from events.refusal import N_
from events.table.facts import BOT_LEVELS
from service.api.auth import Visit, at_table, seated
from service.api.routing import blueprint
from service.api.schemas import View, seats_field
from service.api.signatures import Signable, signature_in
from service.http.answers import answer
from service.http.context import current
from service.http.limits import unlimited
from service.model.stored_table import StoredTable
from service.play import people
from service.play.views import full_view

routes = blueprint("leaving", "Leaving a game")


class StandIn(Signable):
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
    """Hands a seat to a bot, with its own token or the operator's. A host's token acts as on `/mind`."""
    return _view(
        visit, stand_in, lambda draft: leaving.hand_over(draft, player_at(visit, seat), stand_in["bot"])
    )


@routes.delete("/tables/<table_id>/seats/<int:seat>/bot")
@at_table
@routes.arguments(Signable, required=False)
@routes.response(200, View)
def take_back(visit: Visit, body: Json, seat: int) -> Response:
    """Takes a seat back from its bot."""
    return _view(visit, body, lambda draft: leaving.take_back(draft, player_at(visit, seat)))


@routes.get("/tables/<table_id>/away")
@at_table
@routes.response(200, Absences)
def show_absences(visit: Visit) -> Response:
    """Absent players' seats that a bot could take over now (`away`), or has taken over (`minded`)."""
    return _absences(visit.stored)


@routes.post("/tables/<table_id>/seats/<int:seat>/mind")
@at_table
@routes.response(200, Absences)
@unlimited
def mind(visit: Visit, seat: int) -> Response:
    """Lets a bot play for an absent player. 409 until the game has awaited them for the waiting period."""
    return _absences(_act(visit, lambda draft: leaving.vote_for_bot(draft, player_at(visit, seat))))


@routes.delete("/tables/<table_id>/seats/<int:seat>/mind")
@at_table
@routes.response(200, Absences)
def wait(visit: Visit, seat: int) -> Response:
    """Withdraws a vote for that bot, which a player can cast in advance on the table's page."""
    return _absences(_act(visit, lambda draft: leaving.withdraw_bot_vote(draft, player_at(visit, seat))))


@routes.post("/tables/<table_id>/resign")
@seated
@routes.arguments(Signable, required=False)
@routes.response(200, View)
@unlimited
def resign(visit: Visit, body: Json) -> Response:
    """Resigns for good. A bot finishes the game for the seat, which cannot win."""
    return _view(visit, body, lambda draft: leaving.resign(draft, visit.player))


@routes.get("/tables/<table_id>/abandon")
@at_table
@routes.response(200, AbandonVotes)
def show_votes(visit: Visit) -> Response:
    """The seats that have voted to abandon the game, and all those that must agree."""
    return _votes(visit.stored)


@routes.post("/tables/<table_id>/abandon")
@seated
@routes.response(200, AbandonVotes)
@unlimited
def vote(visit: Visit) -> Response:
    """Votes to abandon the game. The last vote that is needed ends it."""
    return _votes(_act(visit, lambda draft: leaving.vote_to_abandon(draft, visit.player, agrees=True)))


@routes.delete("/tables/<table_id>/abandon")
@seated
@routes.response(200, AbandonVotes)
def withdraw(visit: Visit) -> Response:
    """Withdraws the seat's vote."""
    return _votes(_act(visit, lambda draft: leaving.vote_to_abandon(draft, visit.player, agrees=False)))


def player_at(visit: Visit, seat: int) -> str:
    players = visit.stored.roster.players
    if seat >= len(players):
        raise NotFound(N_("There is no such seat at this table."))
    return players[seat].id


def _act(visit: Visit, command: Command) -> StoredTable:
    return people.act(current(), visit.stored.id, visit.caller, command)


def _absences(stored: StoredTable) -> Response:
    draft, seats = people.draft_of(current(), stored, Caller()), stored.roster.people.seats
    proposals = {
        n: leaving.bot_proposal(draft, one.id)
        for n, one in enumerate(seats)
        if leaving.is_away(draft, one.id)
    }
    away = [
        {"seat": seat, "votes": stored.roster.seats_of(proposal.said(True) if proposal else ()), "needs": []}
        for seat, proposal in proposals.items()
    ]
    return answer({"away": away, "minded": [seat for seat, member in enumerate(seats) if member.minded]})


def _view(visit: Visit, body: Json, command: Command) -> Response:
    stored = people.act_signed(current(), visit.stored.id, visit.caller, command, signature_in(body))
    return answer(full_view(current(), stored, visit.seat))


def _votes(stored: StoredTable) -> Response:
    draft = people.draft_of(current(), stored, Caller())
    votes, voters = map(stored.roster.seats_of, (leaving.abandon_votes(draft), draft.playing))
    return answer({"votes": votes, "voters": voters, "abandoned": stored.table.status == "abandoned"})
