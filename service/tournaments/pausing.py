"""The organiser pauses every table that has not ended, or resumes them all."""

from contextlib import suppress

from events.errors import Conflict, Damaged, NotFound
from events.people.caller import Caller
from service.context import Context
from service.model.stored_tournament import StoredTournament
from service.play.pausing import set_paused
from service.slices import in_slices
from service.tournaments.hosting import must_host


def set_all_paused(ctx: Context, tournament_id: str, caller: Caller, paused: bool) -> StoredTournament:
    stored = ctx.tournaments.load(tournament_id)
    must_host(stored, caller)
    for table_id, summary in in_slices(stored.summaries.items()):
        if not summary.has_ended and summary.paused != paused:
            with suppress(Conflict, NotFound, Damaged):  # It has ended meanwhile, or is gone.
                set_paused(ctx, table_id, caller, paused)
    return ctx.tournaments.load(tournament_id)
