"""The mark that a table's analysis is owed, from which its place in the queue can be rebuilt."""

from collections.abc import Container

from service.store import keys
from service.store.writes import Write


def request_writes(table_id: str, moves: int = 0) -> list[Write]:
    """`moves` is how many there are to judge. The job counts them, if the caller has not."""
    return [("DEL", keys.analysis(table_id)), ("HSET", keys.analysis(table_id), "moves", moves)]


def is_owed(fields: Container[str]) -> bool:
    """Given the names in the table's analysis. A finished one of format 2 has `moves` too."""
    return "moves" in fields and "turning_points" not in fields
