"""Making moves on the replay board, and looking after the variations that come of it."""

from flask import Blueprint, Response
from marshmallow import Schema

from events.canonical import Json
from events.errors import Conflict
from events.fields import Switch, whole_number
from events.refusal import N_
from service.http import rates
from service.http.bodies import json_in
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.model.stored_table import StoredTable
from service.review.guests import may_share, must_be_allowed_to_write
from service.review.notes import writing as notes
from service.review.notes.note import Note
from service.review.notes.note_store import NOTES
from service.review.variations import bot_lines, playing, writing
from service.review.variations.folding import parsed
from service.review.variations.playing import Place
from service.review.variations.variation import TITLE_LENGTH, VARIATIONS, Variation
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done, reply
from viewer.studio.routes.notes import Author, signing_as

pages = Blueprint("variations", __name__)


class AtPlace(Question, Author):
    line = text()
    version = text(data_key="begun_from")


class Turn(AtPlace):
    mover = whole_number(required=True)
    move = text()


class Title(Schema):
    title = text()
    version = text(data_key="begun_from")


class Sharing(Title):
    with_notes = Switch()


@pages.post("/tables/<table_id>/variation-moves")
@limited(rates.NOTES)
def move(table_id: str) -> Response:
    stored, sent = current().store.load(table_id), form(Turn)
    moves = parsed(stored, [{"seat": sent["mover"], "move": json_in(sent["move"].encode())}])
    seat = signing_as(stored, sent)
    return go(playing.play(current(), stored, person(), seat, _place(sent), moves))


@pages.post("/tables/<table_id>/variation-moves/bot")
@limited(rates.ADVICE)
def let_the_bot_answer(table_id: str) -> Response:
    ctx, stored, sent = current(), current().store.load(table_id), form(Turn)
    must_be_allowed_to_write(stored.roster, person())
    seat, node = signing_as(stored, sent), playing.node_at(ctx, stored, person(), _place(sent))
    moves = bot_lines.answer(playing.position_at(stored, sent["at"], node), sent["mover"])
    if not moves:
        raise Conflict(N_("Nobody has a move to make in this position."))
    return go(playing.play(ctx, stored, person(), seat, _place(sent), moves))


@pages.post("/tables/<table_id>/variation-moves/take-back")
def take_back(table_id: str) -> Response:
    stored, sent = current().store.load(table_id), form(AtPlace)
    return go(playing.take_back(current(), stored, person(), _place(sent), sent["version"]))


@pages.get("/tables/<table_id>/variations/<variation_id>")
def offer_details(table_id: str, variation_id: str) -> Response:
    stored = current().store.load(table_id)
    line = writing.editable(stored, person(), _find(stored, variation_id))
    return _details(stored, line, line.title)


@pages.post("/tables/<table_id>/variations/<variation_id>")
@limited(rates.NOTES)
def save_title(table_id: str, variation_id: str) -> Response:
    return _change(current().store.load(table_id), variation_id, form(Title))


@pages.post("/tables/<table_id>/variations/<variation_id>/share")
@limited(rates.NOTES)
def share(table_id: str, variation_id: str) -> Response:
    stored, sent = current().store.load(table_id), form(Sharing)
    answer = _change(stored, variation_id, form(Title) | {"private": False})
    if sent["with_notes"] and answer.status_code == 204:
        for note in _private_notes(stored, _find(stored, variation_id)):
            notes.edit(current(), stored, person(), note.id, {"private": False})
    return answer


@pages.post("/tables/<table_id>/variations/<variation_id>/hide")
@limited(rates.NOTES)
def make_private(table_id: str, variation_id: str) -> Response:
    return _change(current().store.load(table_id), variation_id, form(Title) | {"private": True})


@pages.post("/tables/<table_id>/variations/<variation_id>/remove")
def remove(table_id: str, variation_id: str) -> Response:
    writing.remove(current(), current().store.load(table_id), person(), variation_id)
    return done()


def _place(sent: Json) -> Place:
    return sent["at"], sent["line"]


def go(place: Place) -> Response:
    return reply("", 204, trigger={"went": {"at": place[0], "line": place[1]}, "changed": ""})


def _find(stored: StoredTable, variation_id: str) -> Variation:
    return writing.find(VARIATIONS.visible(current(), stored, person()), variation_id)


def _change(stored: StoredTable, variation_id: str, changes: Json) -> Response:
    try:
        writing.edit(current(), stored, person(), variation_id, changes)
    except Conflict:
        return _details(stored, _find(stored, variation_id), changes["title"], was_changed=True)
    return done()


def _private_notes(stored: StoredTable, line: Variation) -> list[Note]:
    own = (note for note in NOTES.visible(current(), stored, person()) if note.private)
    return [note for note in own if note.position in line.positions]


def _details(stored: StoredTable, line: Variation, title: str, was_changed: bool = False) -> Response:
    context = {"stored": stored, "line": line, "title": title, "was_changed": was_changed}
    context["may_share"] = may_share(stored.roster, person())
    note_count = len(_private_notes(stored, line))
    return dialog("studio/variation_details.html", **context, note_count=note_count, longest=TITLE_LENGTH)
