"""Variations: other moves from a position of an ended game."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.errors import Malformed
from events.facts import ALL
from events.fields import Switch, whole_number
from events.refusal import N_
from events.table.view import view
from service.api.auth import Visit, at_table
from service.api.notes import Annotation, Byline
from service.api.routing import blueprint
from service.api.schemas import state_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.review.notes import writing as notes
from service.review.notes.note_store import NOTES
from service.review.notes.schemas import Keyed, Versioned, Writing
from service.review.variations import writing
from service.review.variations.exchange import notes_by_line
from service.review.variations.folding import IllegalMove, folded, parsed
from service.review.variations.schemas import Titled, moves_field
from service.review.variations.tree import Tree
from service.review.variations.variation import VARIATIONS, Variation
from service.slices import in_slices

routes = blueprint("variations", "Variations")
ONE = "/tables/<table_id>/variations/<variation_id>"


class Line(Titled):
    moves = moves_field(required=True)
    private = Switch()


class NewVariation(Line, Keyed):
    seq = whole_number(1, required=True, metadata={"description": "It begins after this event's step."})


class NewFork(Line, Keyed):
    ply = whole_number(required=True, metadata={"description": "How many moves come before these."})


class VariationRevision(Line, Versioned):
    moves = moves_field()


class MoreMoves(Versioned):
    moves = moves_field(required=True)


class NewVariationNote(Writing, Keyed):
    ply = whole_number(1, required=True, metadata={"description": "Its move's number, from 1."})


class VariationAnnotation(Annotation):
    ply = fields.Integer(required=True)


class ShownVariation(Line, Byline):
    parent = fields.String(required=True, allow_none=True, metadata={"description": "What it forks from."})
    ply = fields.Integer(required=True, metadata={"description": "How many moves it shares with that."})
    annotations = fields.List(fields.Nested(VariationAnnotation), required=True)


class Variations(Schema):
    variations = fields.List(fields.Nested(ShownVariation), required=True)
    stray_annotations = fields.List(
        fields.Nested(Annotation), required=True, metadata={"description": "On moves that are gone."}
    )


class After(Schema):
    ply = fields.Integer(load_default=None, metadata={"description": "So many moves; without it, all."})


class VariationPosition(Schema):
    state = state_field()
    waiting_for = fields.List(fields.Integer(), required=True)
    legal = fields.List(fields.List(fields.Dict()), required=True, metadata={"description": "By seat."})
    result = fields.Dict(required=True, allow_none=True)


@routes.get("/tables/<table_id>/variations")
@at_table
@routes.response(200, Variations)
def list_variations(visit: Visit) -> Response:
    """The shared variations and the caller's private ones, with their notes."""
    tree, readable = Tree(_lines(visit)), NOTES.visible(current(), visit.stored, visit.caller)
    stray = [note for note in readable if note.position and note.position not in tree]
    return answer(
        {
            "variations": list(_shown(visit, tree, *tree.lines)),
            "stray_annotations": [note.shown_to(visit.caller, visit.stored.roster) for note in stray],
        }
    )


@routes.post("/tables/<table_id>/variations")
@at_table
@routes.arguments(NewVariation)
@routes.response(201, ShownVariation)
@limited(rates.NOTES)
def add_variation(visit: Visit, new: Json) -> Response:
    """Adds a variation, with a seat's, the host's or a guest's token. An illegal move is a 422."""
    return _added(visit, new | {"moves": parsed(visit.stored, new["moves"])})


@routes.post(f"{ONE}/forks")
@at_table
@routes.arguments(NewFork)
@routes.response(201, ShownVariation)
@limited(rates.NOTES)
def fork_variation(visit: Visit, new: Json, variation_id: str) -> Response:
    """Adds a variation that begins with this one's first moves. It is private if this one is."""
    line = _line(visit, variation_id, ply := new.pop("ply"))
    moves = line.moves[:ply] + parsed(visit.stored, new["moves"])
    return _added(visit, {"private": line.private} | new | {"seq": line.seq, "moves": moves}, ply)


@routes.put(ONE)
@at_table
@routes.arguments(VariationRevision)
@routes.response(200, ShownVariation)
@limited(rates.NOTES)
def edit_variation(visit: Visit, revision: Json, variation_id: str) -> Response:
    """The variation's author changes the given fields."""
    if "moves" in revision:
        revision["moves"] = parsed(visit.stored, revision["moves"])
    return _edited(visit, variation_id, revision)


@routes.post(f"{ONE}/moves")
@at_table
@routes.arguments(MoreMoves)
@routes.response(200, ShownVariation)
@limited(rates.NOTES)
def extend_variation(visit: Visit, more: Json, variation_id: str) -> Response:
    """Adds moves at the end. With `version`, it is safe to repeat."""
    line = _line(visit, variation_id)
    moves = line.moves + parsed(visit.stored, more["moves"])
    return _edited(visit, variation_id, {"version": line.version} | more | {"moves": moves}, len(line.moves))


@routes.delete(ONE)
@at_table
@routes.response(204)
def remove_variation(visit: Visit, variation_id: str) -> Response:
    """Erases a variation and its author's notes on it. Its author may, and the host if it is shared."""
    writing.remove(current(), visit.stored, visit.caller, variation_id)
    return Response(status=204)


@routes.get(f"{ONE}/position")
@at_table
@routes.arguments(After, location="query")
@routes.response(200, VariationPosition)
def variation_position(visit: Visit, after: Json, variation_id: str) -> Response:
    """A position in a variation, with everything face up."""
    history = folded(visit.stored, _line(visit, variation_id, after["ply"] or 0), after["ply"])
    seen, table = view(history, ALL), history.table
    legal = [table.legal(seat) for seat in range(len(table.nonces))]
    return answer({name: seen[name] for name in ("state", "waiting_for", "result")} | {"legal": legal})


@routes.post(f"{ONE}/annotations")
@at_table
@routes.arguments(NewVariationNote)
@routes.response(201, VariationAnnotation)
@limited(rates.NOTES)
def annotate_variation(visit: Visit, new: Json, variation_id: str) -> Response:
    """Writes a note on one of its moves. It is then edited and removed as any note is."""
    line = _line(visit, variation_id, ply := new.pop("ply"))
    where = {"seq": line.seq, "position": line.positions[ply - 1]}
    note = notes.add(current(), visit.stored, visit.caller, visit.seat, new | where)
    return answer(note.shown_to(visit.caller, visit.stored.roster) | {"ply": ply}, 201)


def _lines(visit: Visit) -> list[Variation]:
    return VARIATIONS.visible(current(), visit.stored, visit.caller)


def _line(visit: Visit, variation_id: str, ply: int = 0) -> Variation:
    line = writing.find(_lines(visit), variation_id)
    if not 0 <= ply <= len(line.moves):
        raise Malformed(N_("This variation's moves run from 1 to %(last)s."), last=len(line.moves))
    return line


@contextmanager
def _naming_the_move(unsent: int) -> Iterator[None]:
    try:
        yield
    except IllegalMove as error:
        raise error.placed(unsent) from None


def _added(visit: Visit, new: Json, unsent: int = 0) -> Response:
    ctx, stored, caller = current(), visit.stored, visit.caller
    with _naming_the_move(unsent):
        line = writing.add(ctx, stored, caller, writing.begun(ctx, stored, caller, visit.seat, **new))
    return _answer(visit, line, 201)


def _edited(visit: Visit, variation_id: str, changes: Json, unsent: int = 0) -> Response:
    with _naming_the_move(unsent):
        return _answer(visit, writing.edit(current(), visit.stored, visit.caller, variation_id, changes))


def _answer(visit: Visit, line: Variation, status: int = 200) -> Response:
    others = (other for other in _lines(visit) if other.seq == line.seq and other.id != line.id)
    return answer(next(_shown(visit, Tree([*others, line]), line.id)), status)


def _shown(visit: Visit, tree: Tree, *ids: str) -> Iterator[Json]:
    caller, roster = visit.caller, visit.stored.roster
    on = notes_by_line(tree, NOTES.visible(current(), visit.stored, caller))
    for name in in_slices(ids):
        line = tree.lines[name]
        yield line.variation.shown_to(caller, roster) | {
            "parent": line.parent and line.parent.variation.id,
            "ply": line.shared,
            "annotations": [note.shown_to(caller, roster) | {"ply": ply} for ply, note in on[name]],
        }
