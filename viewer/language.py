"""English and Danish, through gettext catalogues. English is the source text."""

from contextvars import ContextVar
from datetime import timedelta
from functools import cache, lru_cache
from pathlib import Path

from babel.dates import format_timedelta
from babel.lists import format_list
from babel.messages.pofile import read_po

from events.refusal import Term, WordedError

LANGUAGES = {"en": "English", "da": "Dansk"}
CATALOGUES = Path(__file__).parent / "translations"

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> dict[str | tuple[str, ...], str | tuple[str, ...]]:
    """All of a language's `.po` files as one. They are read as they are, so there is nothing to compile."""
    messages: dict[str | tuple[str, ...], str | tuple[str, ...]] = {}
    for path in sorted((CATALOGUES / code).glob("*.po")):
        with path.open("rb") as file:
            for entry in read_po(file, locale=code):
                if entry.id and entry.string:
                    source = entry.id if isinstance(entry.id, str) else tuple(entry.id)
                    messages[source] = entry.string if isinstance(entry.string, str) else tuple(entry.string)
    return messages


def gettext(message: str) -> str:
    return str(catalogue(language.get()).get(message, message))


def ngettext(singular: str, plural: str, n: int) -> str:
    # Both languages have one form for 1 and another for the rest.
    return catalogue(language.get()).get((singular, plural), (singular, plural))[n != 1]


def _(message: str, **values: object) -> str:
    return gettext(message) % values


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
