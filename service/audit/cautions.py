"""A table's cautions, for where its result is shown. Unlike an audit, this trusts what is stored."""

from contextlib import suppress

from cachetools import LRUCache, cached

from events.errors import Damaged
from events.record.cautions import cautions
from events.record.narrator import Narrator
from events.record.report import Caution
from service.audit import disputes
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import signed_moves
from service.play.recorded_people import people_log


@cached(LRUCache(256), key=lambda ctx, stored: (ctx, stored.id, stored.version))
def cautions_of(ctx: Context, stored: StoredTable) -> tuple[Caution, ...]:
    with suppress(Damaged):  # The audit reports that.
        narrator, signed = (
            Narrator(stored.history.events, stored.roster.names),
            signed_moves.by_event(ctx, stored.id),
        )
        return cautions(narrator, signed, people_log(ctx, stored), disputes.exported(ctx, stored))
    return ()
