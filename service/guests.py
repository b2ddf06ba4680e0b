"""Guests: authors of notes and imports, who have a name but no seat."""

from service.store import keys
from service.timeglas import Timeglas
from service.words import checked_name


def name_guest(timeglas: Timeglas, holder: str, name: str) -> None:
    timeglas.redis.set(keys.guest(holder), checked_name(name))


def guest_name(timeglas: Timeglas, holder: str) -> str | None:
    name = timeglas.redis.get(keys.guest(holder))
    return name.decode() if isinstance(name, bytes) else None
