"""English and Danish, through gettext catalogues. English is the source text."""

from contextvars import ContextVar
from functools import cache
from pathlib import Path

from babel.lists import format_list
from babel.messages.pofile import read_po

from events.refusal import WordedError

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
    return format_list(items, locale={"en": "en_GB"}.get(language.get(), language.get()))


def worded(error: WordedError) -> str:
    return gettext(error.template) % error.values
