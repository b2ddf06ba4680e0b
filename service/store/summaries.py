"""A tournament's index of its tables. It is written with them, so standings need no game to be folded."""

from collections.abc import Iterator

from events.canonical import canonical
from events.tournament.summary import TableSummary, places
from service.model.stored_table import StoredTable
from service.store import keys, topics
from service.store.library import has_cautions
from service.store.writes import Write


def summary_of(stored: StoredTable) -> TableSummary:
    table, roster = stored.table, stored.roster
    return TableSummary(
        table.status,
        tuple(player.id for player in roster.players),
        tuple(player.id for player in roster.players if player.nonce is None),
        table.game.progress(table.state) if table.status == "playing" else 0,
        places(table),
        table.resigned,
        roster.annulled,
        bool(roster.disputed),
        roster.open_disputes,
        bool(roster.people.proposed("pause")),
        table.status == "finished"
        and all(event.data.get("by") != "player" for event in stored.history.events),
        table.status == "finished" and has_cautions(stored),
    )


def summary_writes(before: StoredTable | None, after: StoredTable) -> Iterator[Write]:
    if placement := after.roster.placement:
        summary = summary_of(after)
        if not before or summary != summary_of(before):
            yield "HSET", keys.table_summaries(placement.tournament), after.id, canonical(summary).decode()
            yield from topics.news_writes([placement.tournament])
