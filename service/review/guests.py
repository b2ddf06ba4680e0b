"""Guests: authors of notes and imports, who have a name but no seat."""

from service.context import Context
from service.model.validation import checked_name
from service.store import keys


def name_guest(ctx: Context, token_hash: str, name: str) -> None:
    ctx.beside.write_for_server([ctx.beside.value(keys.guest(token_hash), str).put(checked_name(name))])


def guest_name(ctx: Context, token_hash: str) -> str | None:
    return ctx.beside.value(keys.guest(token_hash), str).get()
