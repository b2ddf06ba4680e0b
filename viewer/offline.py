"""A report made with no request behind it, for the command line."""

from service.settings import Settings
from viewer.app import create_app
from viewer.library.report import report_file
from viewer.render.language import language


def report_of(settings: Settings, table_id: str, title: str, with_names: bool, language_code: str) -> bytes:
    app = create_app(settings)
    ctx = app.extensions["timeglas"]
    with app.test_request_context():
        language.set(language_code)
        return report_file(ctx, ctx.store.load(table_id), title, with_names)
