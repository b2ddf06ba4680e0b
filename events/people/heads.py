"""What a receipt vouches for in the people's stream."""

from collections.abc import Sequence

from events.people.facts import Entry, Migrated
from events.table.history import History


def head_at(entries: Sequence[Entry], history: History) -> tuple[int, str, str] | None:
    """The newest entry's number and hash, and of an ended game the hash of the last one before the end.

    None for what happened under an earlier release, whose receipts and records stay as they were.
    """
    last = history.last.seq
    head = next((entry for entry in reversed(entries) if entry.after <= last), None)
    if head is None or isinstance(head.fact, Migrated):
        return None
    if not history.table.has_ended:
        return head.number, head.hash, ""
    at_end = next((entry.hash for entry in reversed(entries) if entry.after < last), None)
    return (head.number, head.hash, at_end) if at_end else None
