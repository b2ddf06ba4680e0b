"""Days in a time zone, so that last night's game has last night's date. None is the server's zone."""

from datetime import date, datetime, time
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

FIRST_DAY, LAST_DAY = date(1970, 1, 2), date(9999, 12, 29)


def zone_named(name: str) -> ZoneInfo | None:
    return ZoneInfo(name) if name in _zone_names() else None


def moment(at: int, zone: ZoneInfo | None = None) -> datetime:
    return datetime.fromtimestamp(at // 1000, zone).astimezone(zone)


def first_ms(day: date, zone: ZoneInfo | None = None) -> int:
    return int(datetime.combine(_bounded(day), time.min, zone).timestamp()) * 1000


def last_ms(day: date, zone: ZoneInfo | None = None) -> int:
    """Where the clocks go back at midnight, the day's last hour comes twice."""
    return int(datetime.combine(_bounded(day), time(23, 59, 59, fold=1), zone).timestamp()) * 1000 + 999


def _bounded(day: date) -> date:
    return min(max(day, FIRST_DAY), LAST_DAY)


@cache
def _zone_names() -> frozenset[str]:
    return frozenset(files("tzdata").joinpath("zones").read_text(encoding="utf-8").split())
