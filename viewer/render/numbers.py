"""Numbers as the reader's language writes them."""

from functools import lru_cache

from babel.numbers import format_decimal

from viewer.render.language import locale


def number(value: float) -> str:
    return _number(value, locale())


@lru_cache(4096)
def _number(value: float, locale: str) -> str:
    return format_decimal(value, "0.##", locale=locale)
