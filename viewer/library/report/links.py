"""In a report or a frame, a note's link into its own game steps there, and never leads to the table."""

from collections.abc import Callable

from service.model.stored_table import StoredTable
from viewer.render.language import _
from viewer.render.note_text import GameLinks

SECRET_LENGTH = 16
"""A record may name its table by any word. A short one is no secret, and could be part of ordinary text."""


def published_links(stored: StoredTable, address: Callable[[int, str], str]) -> GameLinks:
    """`address` is given a move's number, and a position in a variation from there or ""."""
    history = stored.history
    last = history.move_number(history.last.seq)

    def to_position(at: str, line: str) -> tuple[str, str]:
        if not (at.isascii() and at.isdecimal() and len(at) < 10 and 1 <= int(at) <= history.last.seq):
            return address(0, ""), _("this game")
        number = history.move_number(int(at))
        if line:
            return address(number, line), _("a variation after move %(number)s", number=number)
        return address(number, ""), _("Move %(number)s", number=number) if number else _("The start")

    def to_move(number: int) -> str | None:
        return address(number, "") if number <= last else None

    # An imported game's notes were written at its first table, which the chain names.
    ids = [table_id.lower() for table_id in (stored.id, history.id) if len(table_id) >= SECRET_LENGTH]
    return GameLinks(to_move, ids, to_position)
