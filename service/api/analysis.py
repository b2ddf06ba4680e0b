"""The analysis of an ended game, and the bot's advice at any of its positions."""

from flask import Response
from marshmallow import Schema, fields, validate

from events.canonical import Json
from events.errors import Malformed
from events.fields import one_of, whole_number
from events.refusal import N_
from events.table.variation import Ply
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.api.schemas import move_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.review.analysis import advice, whole_game
from service.review.variations import writing
from service.review.variations.folding import start_of
from service.review.variations.variation import VARIATIONS

routes = blueprint("analysis", "Analysis and advice for ended games")

STATUSES = ("none", "running", "done")


class TurningPoint(Schema):
    """A bid, a token or a whole turn that lost much. `played` is its costliest move."""

    seq = fields.Integer(required=True, metadata={"description": "That move's first event."})
    seat = fields.Integer(required=True)
    played = move_field(required=True)
    preferred = move_field(required=True)
    lost = fields.Float(required=True, metadata={"description": "An estimate, in points."})
    noise = fields.Float(required=True, metadata={"description": "How far off that may be."})
    lost_chance = fields.Float(required=True, metadata={"description": "As a fraction of a win."})


class Chances(Schema):
    seq = fields.Integer(required=True, metadata={"description": "The last event of a step."})
    win = fields.List(fields.Float(), required=True, metadata={"description": "For each seat, face up."})


class AnalysedPlayer(Schema):
    """`start`, `luck`, `own` and `rivals` add up to the seat's share of the win."""

    seat = fields.Integer(required=True)
    start = fields.Float(required=True, metadata={"description": "The chance after the deal."})
    luck = fields.Float(required=True, metadata={"description": "What the draws gave or took."})
    own = fields.Float(required=True, metadata={"description": "Minus what the seat's own moves lost."})
    rivals = fields.Float(required=True, metadata={"description": "The rest."})
    accuracy = fields.Float(required=True, metadata={"description": "From 0 to 100."})
    luck_spread = fields.Float(required=True, metadata={"description": "The luck's standard deviation."})


class Analysis(Schema):
    status = one_of(STATUSES, required=True)
    judged = fields.Integer(required=True)
    moves = fields.Integer(required=True, metadata={"description": "How many there are to judge."})
    turning_points = fields.List(fields.Nested(TurningPoint), required=True)
    chances = fields.List(fields.Nested(Chances), required=True)
    players = fields.List(fields.Nested(AnalysedPlayer), required=True)


class AdviceQuestion(Question):
    variation = fields.String(metadata={"description": "The id of a variation that begins at `at`."})
    ply = whole_number(0, metadata={"description": "After so many of its moves; by default, all."})


class Position(AdviceQuestion):
    at = fields.Integer(required=True)
    ply = fields.Integer(validate=validate.Range(0))


class Candidate(Schema):
    move = move_field(required=True)
    win = fields.Float(required=True, metadata={"description": "The seat's chance, by what it knows."})
    score = fields.Float(required=True, metadata={"description": "Its expected final points."})
    line = fields.List(move_field(), required=True, metadata={"description": "With the rest of the turn."})


class AdvisedMove(Schema):
    seat = fields.Integer(required=True)
    move = move_field(required=True)
    candidates = fields.List(fields.Nested(Candidate), required=True, metadata={"description": "Best first."})


class Advice(Schema):
    status = one_of(STATUSES, required=True)
    at = fields.Integer(required=True)
    moves = fields.List(fields.Nested(AdvisedMove), required=True)


@routes.get("/tables/<table_id>/analysis")
@at_table
@routes.response(200, Analysis)
def show_analysis(visit: Visit) -> Response:
    """The analysis's progress and, once it is done, its turning points, chances and luck."""
    return answer(Analysis().dump(whole_game.analysis_of(current(), visit.stored)))


@routes.post("/tables/<table_id>/analysis")
@at_table
@routes.response(202, Analysis)
@routes.alt_response(200, schema=Analysis, description="It is done already.")
@limited(rates.ANALYSIS)
def ask_for_analysis(visit: Visit) -> Response:
    """Starts the analysis, unless it has been started before."""
    analysis = whole_game.analysis_of(current(), whole_game.ask(current(), visit.stored.id))
    return answer(Analysis().dump(analysis), 200 if analysis.status == "done" else 202)


@routes.get("/tables/<table_id>/advice")
@at_table
@routes.arguments(Position, location="query")
@routes.response(200, Advice)
def show_advice(visit: Visit, position: Json) -> Response:
    """The advice that a POST asked for: the moves of each seat that is to move, best first."""
    return answer(Advice().dump(advice.opinion_at(current(), visit.stored, *_place(visit, position))))


@routes.post("/tables/<table_id>/advice")
@at_table
@routes.arguments(AdviceQuestion)
@routes.response(202, Advice)
@routes.alt_response(200, schema=Advice, description="It is known already.")
@limited(rates.ADVICE)
def ask_for_advice(visit: Visit, question: Json) -> Response:
    """Asks what the strong bot would play at a position of the game or of a variation."""
    opinion = advice.ask(current(), visit.stored, *_place(visit, question))
    return answer(Advice().dump(opinion), 200 if opinion.status == "done" else 202)


def _place(visit: Visit, asked: Json) -> tuple[int, tuple[Ply, ...]]:
    if "variation" not in asked:
        if "ply" in asked:
            raise Malformed(N_("“ply” needs a “variation”."))
        return asked["at"], ()
    whole_game.must_have_ended(visit.stored)
    line = writing.find(VARIATIONS.visible(current(), visit.stored, visit.caller), asked["variation"])
    if start_of(visit.stored, asked["at"]) != line.seq:
        raise Malformed(N_("This variation begins at %(seq)s."), seq=line.seq)
    if asked.get("ply", 0) > len(line.moves):
        raise Malformed(N_("This variation's moves run from 1 to %(last)s."), last=len(line.moves))
    return line.seq, line.moves[: asked.get("ply")]
