"""Dates in the reader's language and time zone."""

from zoneinfo import ZoneInfo

from babel.dates import format_date, format_time
from flask import request

from service.model.days import moment, zone_named
from viewer.render.language import locale

ZONE_COOKIE = "timeglas-zone"
"""Set by zone.js. Until then, the server's zone stands in."""


def readers_zone() -> ZoneInfo | None:
    return zone_named(request.cookies.get(ZONE_COOKIE, ""))


def day(at: int) -> str:
    return format_date(moment(at, readers_zone()).date(), "long", locale=locale())


def day_and_time(at: int) -> str:
    when = moment(at, readers_zone())
    date, time = format_date(when.date(), locale=locale()), format_time(when.time(), "short", locale=locale())
    zone = when.tzname() or ""
    # Many zones have no letters, and are called "+03".
    return f"{date}, {time} {zone if zone.isalpha() else f'UTC{zone}'}"


def time_of_day(at: int, now: int) -> str:
    """With the date, unless it is today's."""
    when = moment(at, readers_zone())
    is_today = when.date() == moment(now, readers_zone()).date()
    return format_time(when.time(), "short", locale=locale()) if is_today else day_and_time(at)
