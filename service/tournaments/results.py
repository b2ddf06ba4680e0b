"""A stored tournament's standings, which all its pages share until something changes."""

import threading

from cachetools import LRUCache, cached

from events.tournament.standings import Standing, standings
from service.model.stored_tournament import StoredTournament
from service.slices import in_slices


@cached(LRUCache(32), key=lambda stored: (stored.id, stored.version), lock=threading.Lock())
def standings_of(stored: StoredTournament) -> list[Standing]:
    return standings(stored.tournament, stored.summaries, in_slices)
