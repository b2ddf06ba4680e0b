"""The library of past games, and erasing a name from one."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from marshmallow import Schema

from events.people.settings import erasable_seats, erase_name, set_listed
from service.http.context import current
from service.library import search
from service.play import people
from service.store.library import marks_of
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done, htmx, reply
from viewer.library.previews import link_preview
from viewer.render.dates import day, day_and_time, readers_zone
from viewer.table.tab import Tab

pages = Blueprint("library", __name__)
for shared in (day, day_and_time, erasable_seats, link_preview, marks_of):
    pages.add_app_template_global(shared)

_SEARCH = search.SearchSchema()


class Erasure(Schema):
    whose = text()


@pages.app_template_global()
def sample_games() -> search.ResultPage:
    return search.samples(current())


@pages.get("/library")
def show() -> Response:
    wanted = replace(_SEARCH.load(request.args.to_dict()), zone=readers_zone())
    filters = (name for name in _SEARCH.fields if name not in ("page", "zone") and request.args.get(name))
    asked: dict[str, Any] = {name: request.args[name] for name in filters}

    def page_url(page: int) -> str:
        return url_for(".show", **asked, page=page if page > 1 else None)

    page = render_template(
        "library/results.html" if htmx() else "library/page.html",
        search=wanted,
        is_filtered=bool(asked),
        found=search.find(current(), person(), wanted),
        person=person(),
        page_url=page_url,
    )
    return reply(page, replace_url=page_url(wanted.page)) if htmx() else reply(page)


@pages.post("/library/<table_id>/unlist")
def unlist(table_id: str) -> Response:
    people.act(current(), table_id, person(), set_listed, listed=False)
    return done()


@pages.get("/tables/<table_id>/names")
def offer_erasing(table_id: str) -> Response:
    return dialog("library/erasing.html", tab=Tab.at(table_id))


@pages.post("/tables/<table_id>/names/erase")
def erase(table_id: str) -> Response:
    people.act(current(), table_id, person(), erase_name, form(Erasure)["whose"])
    return done()
