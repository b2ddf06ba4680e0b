"""Drawing with no request behind it: for the command line, and for the process pool."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from flask import Flask

from service.context import Context
from service.settings import Settings
from viewer.app import create_app
from viewer.library.report import names_preview, report_file
from viewer.library.report.options import Options
from viewer.render.dates import ZONE_COOKIE
from viewer.render.language import language

T = TypeVar("T")


def drawn(ctx: Context, draw: Callable[[Context, str, Options], T], table_id: str, options: Options) -> T:
    app = _app()
    app.extensions["timeglas"] = ctx
    with app.test_request_context(headers={"Cookie": f"{ZONE_COOKIE}={options.zone}"}):
        language.set(options.language)
        return draw(ctx, table_id, options)


def report_of(ctx: Context, table_id: str, **options: Any) -> tuple[bytes, list[str]]:
    """The file and, if it leaves names out, the stand-ins of those whose names could not be looked for."""
    chosen = Options(**options)
    erased = [] if chosen.names else drawn(ctx, names_preview, table_id, chosen).erased
    return drawn(ctx, report_file, table_id, chosen), erased


@cache
def _app() -> Flask:
    """Made once, since compiling its templates takes longer than a report."""
    return create_app(Settings())
