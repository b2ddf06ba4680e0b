"""Saving a game as a report."""

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TypeVar

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema, fields

from events.errors import Malformed
from events.refusal import N_
from service.context import Context
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.process_pool import run_in_pool
from viewer.http.forms import choice, form, query, text
from viewer.library.attachments import attachment
from viewer.library.report import names_preview, report_file
from viewer.library.report.options import Options
from viewer.render.dates import readers_zone
from viewer.render.language import language
from viewer.studio.notes import html_of

T = TypeVar("T")

pages = Blueprint("reports", __name__)
pages.add_app_template_filter(html_of)


class ReportOptions(Schema):
    title = text()
    # A misspelt option to leave the names out must not publish them.
    names = choice(("on", "off"), N_("“names” is either “on” or “off”."), load_default="on")
    disputes = choice(("on", "off"), N_("“disputes” is either “on” or “off”."), load_default="on")
    turning_points = choice(
        ("on", "off"), N_("“turning_points” is either “on” or “off”."), load_default="off"
    )
    word, instead, spared = (fields.List(fields.String()) for _ in range(3))


@pages.post("/tables/<table_id>/report/names")
@limited(rates.AUDITS)
def names(table_id: str) -> str:
    options = _options()
    preview = None if options.names else _in_pool(names_preview, table_id, options)
    return render_template("report/names.html", preview=preview, spared=options.spared, table_id=table_id)


@pages.route("/tables/<table_id>/report", methods=["GET", "POST"])
@limited(rates.AUDITS)
def download(table_id: str) -> Response:
    """The form posts, which keeps names out of a proxy's log."""
    stored = current().store.load(table_id)
    return attachment(_in_pool(report_file, table_id, _options()), stored, "html")


def _options() -> Options:
    asked = form(ReportOptions) if request.method == "POST" else query(ReportOptions)
    if len(asked["word"]) != len(asked["instead"]):
        raise Malformed(N_("Each “word” needs its “instead”."))
    return Options(
        asked["title"],
        asked["names"] == "on",
        asked["disputes"] == "on",
        asked["turning_points"] == "on",
        tuple(pair for pair in zip(asked["word"], asked["instead"], strict=True) if pair[0].strip()),
        frozenset(asked["spared"]),
        language.get(),
        str(readers_zone() or ""),
    )


def _in_pool(draw: Callable[[Context, str, Options], T], table_id: str, options: Options) -> T:
    # By name: that process has to make the app, which is a layer above this one.
    result: T = run_in_pool(current(), resolve_name("viewer.offline:drawn"), draw, table_id, options)
    return result
