"""The strong bots' job. Its worker is niced, and nothing waits for it: see `Turn.latest`."""

from service.context import Context
from service.model.bot_turns import Turn, turns
from service.play.bots import plans
from service.play.bots.moving import chosen, make, same_turn
from service.store.backlog import backlog

SEARCH_MS = 800
"""Shared among all the strong bots that have a decision to make."""
LOOK_UP_MS = 25
TO_STORE_MS = 80


def think(ctx: Context, table_id: str) -> bool:
    stored = ctx.store.load(table_id)
    strong = [turn for turn in turns(stored) if turn.level == "strong"]
    unplanned = [turn for turn in strong if plans.planned(ctx, table_id, turn) is None]
    for turn in unplanned:
        search = _Search(ctx, table_id, turn, len(unplanned))
        move = chosen(stored, turn, search.may_go_on)
        if ctx.clock.now() >= search.turn.earliest:
            make(ctx, table_id, turn, move)
        else:
            plans.plan(ctx, table_id, turn, move)
    plans.reschedule(ctx, table_id)
    return True


class _Search:
    """Says when to stop: the time is up, other bots are waiting, or the table has changed."""

    def __init__(self, ctx: Context, table_id: str, turn: Turn, at_this_table: int) -> None:
        self.turn = turn
        self._ctx, self._table_id, self._at_this_table = ctx, table_id, at_this_table
        self._began = self._looked = ctx.clock.now()
        self._ends = min(self._began + SEARCH_MS, turn.latest - TO_STORE_MS)

    def may_go_on(self) -> bool:
        now = self._ctx.clock.now()
        if now < self._ends and now - self._looked >= LOOK_UP_MS:
            self._looked, self._ends = now, min(self._ends, self._fair_end(now))
        return now < self._ends

    def _fair_end(self, now: int) -> int:
        stored = self._ctx.store.load(self._table_id)
        turn = same_turn(stored, self.turn)
        self.turn = turn or self.turn
        if turn is None or stored.table.hourglass_deadline is not None:
            return now
        waiting = backlog(self._ctx.store, "thinking", now)
        return self._began + SEARCH_MS // (self._at_this_table + waiting)
