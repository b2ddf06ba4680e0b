"""Dates in the reader's language, and the server's time zone."""

from babel.dates import format_date, format_time

from service.model.days import moment
from viewer.render.language import locale


def day(at: int) -> str:
    return format_date(moment(at).date(), "long", locale=locale())


def day_and_time(at: int) -> str:
    when = moment(at)
    return (
        f"{format_date(when.date(), locale=locale())}, {format_time(when.time(), 'short', locale=locale())}"
    )
