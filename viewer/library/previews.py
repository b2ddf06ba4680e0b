"""What a chat app shows of a link. It says only what a spectator may see."""

from dataclasses import dataclass

import msgspec
from flask import request, url_for

from events.games import GAMES
from service.http.context import current
from service.model.stored_table import StoredTable
from viewer.games import presenter_of
from viewer.games.narration import outcome
from viewer.http.sharing import shared_link
from viewer.render.language import _, listed


@dataclass(frozen=True)
class LinkPreview:
    title: str
    description: str
    picture: str
    """A picture of the game, and not of this table: a chat app keeps it, and shows it to anyone."""


def link_preview(title: str, stored: StoredTable | None = None) -> LinkPreview:
    """`title` is the page's own."""
    ctx, parts = current(), request.view_args or {}
    # The page that asks for the passphrase stands at the table's address too.
    stored = None if ctx.settings.has_passphrase else stored or ctx.store.cached(parts.get("table_id", ""))
    game = stored.table.game if stored else GAMES.get(parts.get("game_id", ""))
    presenter = presenter_of(game or next(iter(GAMES.values())))
    picture = shared_link(url_for("static", filename=f"pictures/{presenter.folder}.jpg")).url
    if not stored:
        return LinkPreview(title, _("Play Mare Balticum and Blackrock City in your browser."), picture)
    names, title = stored.roster.names, stored.table.game.title
    return LinkPreview(f"{title}: {listed(names)}" if names else title, _state_of(stored), picture)


def _state_of(stored: StoredTable) -> str:
    table = stored.table
    if table.status == "open":
        return _("The table is open. Come and play.")
    if not table.has_ended:
        return _("The game is on. Come and watch.")
    if stored.roster.annulled:
        return _("This game was annulled by a ruling, so its result does not count.")
    if not table.result:
        return _("This game was abandoned.")
    return outcome(msgspec.to_builtins(table.result), stored.roster.names)
