"""English and Danish, through gettext catalogues. English is the source text."""

from contextvars import ContextVar
from datetime import timedelta
from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path

from babel.dates import format_timedelta
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from markupsafe import Markup

from events.refusal import Term, WordedError

LANGUAGES = {"en": "English", "da": "Dansk"}
CATALOGUES = Path(__file__).parents[1] / "translations"

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> Translations:
    """All of a language's `.po` files as one. They are compiled here, so there is no build step."""
    merged = Translations()
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as source:
            write_mo(compiled := BytesIO(), read_po(source, locale=code))
        merged.merge(Translations(BytesIO(compiled.getvalue())))
    return merged


def gettext(message: str) -> str:
    # gettext keeps a catalogue's header under the empty message.
    return message and catalogue(language.get()).gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return catalogue(language.get()).ngettext(singular, plural, n)


def _(message: str, **values: object) -> str:
    return gettext(message) % values


def markup(message: str, /, **values: object) -> Markup:
    """The templates' `_`. A message is markup, and its values are escaped."""
    return Markup(gettext(message)) % values if values else _fixed(message, language.get())


@lru_cache(4096)
def _fixed(message: str, code: str) -> Markup:
    return Markup(gettext(message)) % {}


def n_(singular: str, plural: str, n: int, **values: object) -> str:
    """The form for `n`, which the message may use as `%(num)s`."""
    return ngettext(singular, plural, n) % {"num": n, **values}


def listed(items: list[str]) -> str:
    """Ann, Bo and Cy."""
    return _listed(tuple(items), locale())


@lru_cache(4096)
def _listed(items: tuple[str, ...], locale: str) -> str:
    return format_list(items, locale=locale)


def duration(seconds: float) -> str:
    """15 seconds, 3 minutes, 1 week."""
    whole = all(seconds % unit == 0 for unit in (60, 3600, 86_400) if seconds > unit)
    return format_timedelta(timedelta(seconds=seconds), threshold=1 if whole else 2, locale=locale())


def ago(milliseconds: int) -> str:
    since = timedelta(milliseconds=-max(milliseconds, 1000))
    return format_timedelta(since, threshold=1, add_direction=True, locale=locale())


def locale() -> str:
    return {"en": "en_GB"}.get(language.get(), language.get())


def worded(error: WordedError) -> str:
    values = {
        name: gettext(value) if isinstance(value, Term) else value for name, value in error.values.items()
    }
    return gettext(error.template) % values
