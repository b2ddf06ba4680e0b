"""The pages: one blueprint to a topic, all behind the same cookie, language and origin check."""

from flask import Blueprint, Flask

from viewer.language import LANGUAGES
from viewer.pages import (
    analysis,
    audit,
    bots,
    branches,
    chat,
    disputes,
    entrance,
    front,
    leaving,
    library,
    links,
    lobby,
    moves,
    new_table,
    notes,
    operator,
    preferences,
    records,
    replay,
    rules,
    stage,
    table,
    tour,
)
from viewer.person import keep_cookie
from viewer.preferences import choose_language, forget_language, preferred
from viewer.protection import check_form_length, check_origin
from viewer.sharing import shared_link
from viewer.tab import table_url

BLUEPRINTS = (
    bots.pages,
    chat.pages,
    entrance.pages,
    front.pages,
    leaving.pages,
    links.pages,
    lobby.pages,
    moves.pages,
    new_table.pages,
    preferences.pages,
    rules.pages,
    table.pages,
    replay.pages,
    notes.pages,
    stage.pages,
    branches.pages,
    analysis.pages,
    tour.pages,
    audit.pages,
    disputes.pages,
    operator.pages,
    records.pages,
    library.pages,
)


def register_pages(app: Flask) -> None:
    pages = Blueprint("pages", __name__)
    pages.before_request(choose_language)
    pages.before_request(check_origin)
    pages.before_request(check_form_length)
    pages.after_request(keep_cookie)
    for blueprint in BLUEPRINTS:
        pages.register_blueprint(blueprint)
    app.register_blueprint(pages)
    app.teardown_request(forget_language)
    app.jinja_env.globals.update(
        languages=LANGUAGES, preferred=preferred, shared_link=shared_link, table_url=table_url
    )
