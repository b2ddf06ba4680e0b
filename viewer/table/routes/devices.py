"""“Get back in”, at a table or in a tournament: asking, answering, and judging a device that was let in."""

from typing import Any, get_args

from flask import Blueprint, Response, url_for
from marshmallow import Schema

from events.fields import one_of
from events.people import devices as rules
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.stored_tournament import Place
from service.play import devices
from viewer.http.forms import query
from viewer.http.person import person
from viewer.http.replies import dialog, done, go_to
from viewer.table import questions

pages = Blueprint("devices", __name__)
pages.record_once(lambda on: on.app.jinja_env.globals.update(device_rules=rules, questions=questions))
pages.add_app_template_global(lambda stored, caller: devices.draft_at(current(), stored, caller), "draft_of")


class Answer(Schema):
    answer = one_of(["agree", "refuse"], required=True)


class Judgement(Schema):
    verdict = one_of(get_args(rules.Judgement), required=True)


def _place(table_id: str = "", tournament_id: str = "") -> Place:
    return current().store.load(table_id) if table_id else current().tournaments.load(tournament_id)


@pages.get("/tables/<table_id>/get-back-in")
@pages.get("/tournaments/<tournament_id>/get-back-in")
def offer(**at: Any) -> Response:
    place = _place(**at)
    draft = devices.draft_at(current(), devices.places(current(), place)[0], person())
    members = sorted(
        rules.askable(draft.roster, draft.caller), key=lambda one: place.roster.seat_of(one) is None
    )
    urls = {member: url_for(".ask", player_id=member, **at) for member in members}
    return dialog("seats/getting_back.html", draft=draft, urls=urls)


@pages.post("/tables/<table_id>/players/<player_id>/request")
@pages.post("/tournaments/<tournament_id>/players/<player_id>/request")
@limited(rates.GUESTS)
def ask(player_id: str, **at: str) -> Response:
    home, _ = devices.ask(current(), _place(**at), person(), player_id)
    return (
        done() if home.id in at.values() else go_to(url_for("pages.tournament.show", tournament_id=home.id))
    )


@pages.post("/tables/<table_id>/requests/<request_id>")
@pages.post("/tournaments/<tournament_id>/requests/<request_id>")
def answer(request_id: str, **at: str) -> Response:
    devices.answer(current(), _place(**at), person(), request_id, agrees=query(Answer)["answer"] == "agree")
    return done()


@pages.post("/tables/<table_id>/newcomers/<admission>")
@pages.post("/tournaments/<tournament_id>/newcomers/<admission>")
def judge(admission: str, **at: str) -> Response:
    devices.judge(current(), _place(**at), person(), admission, query(Judgement)["verdict"])
    return done()
