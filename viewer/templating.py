"""The Jinja environment's set-up, and what every template may call."""

from pathlib import Path

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from events.canonical import Json, canonical
from events.games import GAMES
from viewer.games import PRESENTERS
from viewer.render import language
from viewer.render.escaping import escape_quickly
from viewer.render.styles import style_files

# A wheel carries the templates inside this package; a checkout has them at its top level.
_PACKAGED = Path(__file__).parent / "templates"
TEMPLATES = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parent.parent / "templates"


def makes(move: Json) -> Markup:
    """The attribute that makes an element play this move when it is pressed."""
    return Markup('data-move="{}"').format(canonical(move).decode())


def configure(jinja: Environment) -> None:
    escape_quickly(jinja)
    jinja.undefined = StrictUndefined
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.add_extension("jinja2.ext.i18n")
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_callables(language.gettext, language.ngettext, newstyle=True)  # type: ignore[attr-defined]
    # No template has globals of its own, and copying Jinja's ChainMap at every include is slow.
    jinja.make_globals = lambda d: jinja.globals  # type: ignore[method-assign]
    jinja.globals.update(
        makes=makes,
        style_files=style_files,
        games=GAMES,
        presenters=PRESENTERS,
        language=language.language.get,
        listed=language.listed,
        duration=language.duration,
        ago=language.ago,
        worded=language.worded,
    )
