"""The analysis of an ended game, and the bot's advice at any of its positions."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import one_of
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.api.schemas import move_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.review.analysis import advice, whole_game

routes = blueprint("analysis", "A second opinion, once the game has ended")

STATUSES = ("none", "running", "done")


class TurningPoint(Schema):
    seq = fields.Integer(required=True, metadata={"description": "The move's first event."})
    seat = fields.Integer(required=True)
    played = move_field(required=True)
    preferred = move_field(required=True)
    lost = fields.Float(required=True, metadata={"description": "An estimate, in points."})
    noise = fields.Float(required=True, metadata={"description": "How far off that may be."})


class Analysis(Schema):
    status = one_of(STATUSES, required=True)
    judged = fields.Integer(required=True)
    moves = fields.Integer(required=True, metadata={"description": "How many there are to judge."})
    turning_points = fields.List(fields.Nested(TurningPoint), required=True)


class Position(Schema):
    at = fields.Integer(required=True)


class AdvisedMove(Schema):
    seat = fields.Integer(required=True)
    move = move_field(required=True)


class Advice(Schema):
    status = one_of(STATUSES, required=True)
    at = fields.Integer(required=True)
    moves = fields.List(fields.Nested(AdvisedMove), required=True)


@routes.get("/tables/<table_id>/analysis")
@at_table
@routes.response(200, Analysis)
def show_analysis(visit: Visit) -> Response:
    """How far the analysis has come, and at the end its turning points."""
    return answer(whole_game.analysis_of(current(), visit.stored))


@routes.post("/tables/<table_id>/analysis")
@at_table
@routes.response(202, Analysis)
@routes.alt_response(200, schema=Analysis, description="It is done already.")
@limited(rates.ANALYSIS)
def ask_for_analysis(visit: Visit) -> Response:
    """Starts the analysis, unless it has been started before."""
    analysis = whole_game.analysis_of(current(), whole_game.ask(current(), visit.stored.id))
    return answer(analysis, 200 if analysis.status == "done" else 202)


@routes.get("/tables/<table_id>/advice")
@at_table
@routes.arguments(Position, location="query")
@routes.response(200, Advice)
def show_advice(visit: Visit, position: Json) -> Response:
    """What the strong bot would play for each waiting seat, if it has been asked."""
    return answer(advice.opinion_at(current(), visit.stored, position["at"]))


@routes.post("/tables/<table_id>/advice")
@at_table
@routes.arguments(Question)
@routes.response(202, Advice)
@routes.alt_response(200, schema=Advice, description="It is known already.")
@limited(rates.ADVICE)
def ask_for_advice(visit: Visit, question: Json) -> Response:
    """Asks what the strong bot would play at a position."""
    opinion = advice.ask(current(), visit.stored, question["at"])
    return answer(opinion, 200 if opinion.status == "done" else 202)
