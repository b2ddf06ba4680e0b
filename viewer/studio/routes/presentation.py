"""Presenting a game to others in the replay studio."""

from flask import Blueprint, Response

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.review import presentation
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import done, reply
from viewer.studio.review import eyes_in
from viewer.studio.routes.notes import Author, signing_as

pages = Blueprint("presentation", __name__)


class Place(Question, Author):
    seat = text()
    line = text()
    id = text(data_key="stage")


@pages.post("/tables/<table_id>/stage")
@limited(rates.GUESTS)
def take(table_id: str) -> Response:
    stored, sent = current().store.load(table_id), form(Place)
    seat = signing_as(stored, sent)
    taken = presentation.take(
        current(), stored, person(), seat, (sent["at"], sent["line"]), eyes_in(sent["seat"])
    )
    return reply("", 204, trigger={"presenting": taken.id})


@pages.post("/tables/<table_id>/stage/show")
def show(table_id: str) -> Response:
    stored, sent = current().store.load(table_id), form(Place)
    presents = presentation.show(
        current(), stored, person(), sent["id"], (sent["at"], sent["line"]), eyes_in(sent["seat"])
    )
    return reply("", 204) if presents else done()


@pages.post("/tables/<table_id>/stage/end")
def end(table_id: str) -> Response:
    presentation.end(current(), current().store.load(table_id), person())
    return done()
