"""Days as the server's machine counts them, so that last night's game has last night's date."""

from datetime import date, datetime, time

FIRST_DAY, LAST_DAY = date(1970, 1, 2), date(9999, 12, 29)


def moment(at: int) -> datetime:
    return datetime.fromtimestamp(at // 1000).astimezone()


def first_ms(day: date) -> int:
    return int(datetime.combine(_bounded(day), time.min).timestamp()) * 1000


def last_ms(day: date) -> int:
    return int(datetime.combine(_bounded(day), time(23, 59, 59)).timestamp()) * 1000 + 999


def _bounded(day: date) -> date:
    return min(max(day, FIRST_DAY), LAST_DAY)
