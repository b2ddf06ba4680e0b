"""The pages: one blueprint to a topic, all behind the same cookie, language and origin check."""

from flask import Blueprint, Flask

from viewer import notices, site
from viewer.audit import routes as audit_routes
from viewer.audit.hearing import Hearing
from viewer.http.person import check_cookie, keep_cookie
from viewer.http.preferences import choose_language, forget_language, preferred
from viewer.http.protection import check_form_length, check_origin
from viewer.http.sharing import shared_link
from viewer.http.updates import reload_if_outdated
from viewer.library import routes as library_routes
from viewer.library.routes.embed import frames
from viewer.live import routes as live_routes
from viewer.notices.banner import Banner
from viewer.notices.installing import files
from viewer.render.language import LANGUAGES
from viewer.site.front import TableLists
from viewer.site.learn.tour import Guide
from viewer.studio import routes as studio_routes
from viewer.studio.room import Room
from viewer.table import routes as table_routes
from viewer.table.position import Position
from viewer.table.routes.passing import DeviceSeats, cover_on_opening, start_by_address
from viewer.table.tab import table_url
from viewer.tournaments import routes as tournament_routes
from viewer.tournaments.parts import Strip, TournamentPage

AREAS = (table_routes, audit_routes, studio_routes, library_routes, tournament_routes, notices, site)
LIVE_PARTS = (DeviceSeats, Position, Room, Hearing, TournamentPage, Strip, TableLists, Guide, Banner)
"""In the order in which they are drawn. A page learns first that its device has changed hands."""


def register_pages(app: Flask) -> None:
    pages = Blueprint("pages", __name__)
    pages.before_request(choose_language)
    pages.before_request(reload_if_outdated)
    pages.before_request(check_origin)
    pages.before_request(check_cookie)
    pages.before_request(check_form_length)
    pages.before_request(cover_on_opening)
    pages.before_request(start_by_address)
    pages.after_request(keep_cookie)
    for blueprint in (blueprint for area in AREAS for blueprint in area.BLUEPRINTS):
        pages.register_blueprint(blueprint)
    pages.register_blueprint(live_routes.pages)
    app.extensions["live_parts"] = {kind.name: kind for kind in LIVE_PARTS}
    app.register_blueprint(pages)
    app.register_blueprint(frames)
    app.register_blueprint(files)
    app.teardown_request(forget_language)
    app.jinja_env.globals.update(
        languages=LANGUAGES, preferred=preferred, shared_link=shared_link, table_url=table_url
    )
