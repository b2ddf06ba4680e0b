"""Numbers as the reader's language writes them."""

from babel.numbers import format_decimal

from viewer.render.language import locale


def number(value: float) -> str:
    return format_decimal(value, "0.##", locale=locale())
