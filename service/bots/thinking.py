"""The strong bots' job. Its worker is niced, and nothing waits for it: see `Turn.latest`."""

from rq import Queue

from service.bots import plans
from service.bots.moving import chosen, make, same_turn
from service.bots.timing import Turn, turns
from service.store import keys
from service.timeglas import Timeglas

SEARCH_MS = 800
"""Shared among all the strong bots that have a decision to make."""
LOOK_UP_MS = 25
TO_STORE_MS = 80


def think(timeglas: Timeglas, table_id: str) -> bool:
    sitting = timeglas.store.load(table_id)
    strong = [turn for turn in turns(sitting) if turn.level == "strong"]
    unplanned = [turn for turn in strong if plans.planned(timeglas, table_id, turn) is None]
    for turn in unplanned:
        search = _Search(timeglas, table_id, turn, len(unplanned))
        move = chosen(sitting, turn, search.may_go_on)
        if timeglas.clock.now() >= search.turn.earliest:
            make(timeglas, table_id, turn, move)
        else:
            plans.plan(timeglas, table_id, turn, move)
    plans.reschedule(timeglas, table_id)
    return True


class _Search:
    """Says when to stop: the time is up, other bots are waiting, or the table has changed."""

    def __init__(self, timeglas: Timeglas, table_id: str, turn: Turn, at_this_table: int) -> None:
        self.turn = turn
        self._timeglas, self._table_id, self._at_this_table = timeglas, table_id, at_this_table
        self._queue = Queue("thinking", timeglas.redis)
        self._began = self._looked = timeglas.clock.now()
        self._ends = min(self._began + SEARCH_MS, turn.latest - TO_STORE_MS)

    def may_go_on(self) -> bool:
        now = self._timeglas.clock.now()
        if now < self._ends and now - self._looked >= LOOK_UP_MS:
            self._looked, self._ends = now, min(self._ends, self._fair_end(now))
        return now < self._ends

    def _fair_end(self, now: int) -> int:
        sitting = self._timeglas.store.load(self._table_id)
        turn = same_turn(sitting, self.turn)
        self.turn = turn or self.turn
        if turn is None or sitting.table.hourglass_deadline is not None:
            return now
        waiting = self._queue.count + self._timeglas.redis.zcount(keys.due("thinking"), "-inf", now)
        return self._began + SEARCH_MS // (self._at_this_table + waiting)
