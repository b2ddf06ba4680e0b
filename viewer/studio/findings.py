"""The analysis of a whole game, arranged for looking things up at every step of a drag."""

import threading
from dataclasses import dataclass, field

from cachetools import TTLCache

from events.bots.analysis import Judgement, own_decisions
from service.http.context import current
from service.model.stored_table import StoredTable
from service.review.analysis.whole_game import Analysis, analysis_of
from viewer.studio.verdicts import Loss

COSTLIEST = 6


@dataclass(frozen=True)
class Findings:
    analysis: Analysis
    by_move: dict[int, Judgement] = field(default_factory=dict)
    """By the first event of each move in a decision. Those that a bot made for a person are left out."""

    def mistakes(self, seat: int | None = None) -> list[Judgement]:
        """One seat's or everyone's, in the order of play."""
        theirs = (one for seq, one in self.by_move.items() if seq == one.began and seat in (None, one.seat))
        return [one for one in theirs if Loss.of(one).is_mistake]

    def costliest(self, seat: int | None) -> list[Judgement]:
        """Those worth trying again, in the order of play."""
        worst = sorted(self.mistakes(seat), key=lambda one: -Loss.of(one).size)[:COSTLIEST]
        return sorted(worst, key=lambda one: one.seq)


_done: TTLCache[tuple[str, str], Findings] = TTLCache(64, 600)
_lock = threading.Lock()


def findings_of(stored: StoredTable) -> Findings:
    """While the game runs there are none."""
    if not stored.table.has_ended:
        return Findings(Analysis("none"))
    key = stored.id, stored.history.last.hash
    with _lock:
        if found := _done.get(key):
            return found
    analysis = analysis_of(current(), stored)
    if analysis.status != "done":
        return Findings(analysis)
    judged = {one.began: one for one in analysis.judgements}
    made = [decision for decision in own_decisions(stored.history) if decision[0].seq in judged]
    found = Findings(analysis, {move.seq: judged[decision[0].seq] for decision in made for move in decision})
    with _lock:
        _done[key] = found
    return found
