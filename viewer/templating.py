"""The Jinja environment's set-up, and what every template may call."""

from collections.abc import MutableMapping
from pathlib import Path
from typing import Any

from flask import templating
from jinja2 import StrictUndefined
from markupsafe import Markup, escape

from events.canonical import Json, canonical
from events.games import GAMES
from viewer.games import PRESENTERS, presenter_of
from viewer.games.boards import board_of, cues, each_seat, public, says
from viewer.render import language, regions
from viewer.render.addresses import address
from viewer.render.styles import style_files

# A wheel carries the templates inside this package; a checkout has them at its top level.
_PACKAGED = Path(__file__).parent / "templates"
TEMPLATES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "templates"


class Environment(templating.Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and every include would copy the usual ChainMap key by key."""
        return super().make_globals(d) if d else self.globals


def makes(move: Json, attribute: str = "data-move") -> Markup:
    """The attribute that makes an element play this move when it is pressed."""
    return Markup(f'{attribute}="{escape(canonical(move).decode())}"')


def configure(jinja: templating.Environment) -> None:
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(language.gettext, language.ngettext, newstyle=True)  # type: ignore[attr-defined]
    jinja.globals.update(
        _=language.markup,
        address=address,
        makes=makes,
        region=regions.region,
        kept=regions.kept,
        remembered=regions.remembered,
        piece=regions.piece,
        pieces=regions.pieces,
        public=public,
        each_seat=each_seat,
        says=says,
        cues=cues,
        board_of=board_of,
        style_files=style_files,
        games=GAMES,
        presenters=PRESENTERS,
        presenter_of=presenter_of,
        language=language.language.get,
        listed=language.listed,
        duration=language.duration,
        ago=language.ago,
        worded=language.worded,
    )
