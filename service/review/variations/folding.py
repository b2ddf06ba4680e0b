"""From a variation's moves to its positions."""

import threading
from collections.abc import Sequence

from cachetools import TTLCache
from marshmallow import ValidationError

from events.canonical import Json
from events.errors import Forbidden, Malformed
from events.refusal import N_, Refusal
from events.table.history import History
from events.table.variation import RUNS_OUT, Ply, for_variation, played
from service.model.stored_table import StoredTable
from service.play.views import history_at
from service.review.variations.variation import MOVES_A_VARIATION, Variation
from service.slices import in_slices

_folds: TTLCache[tuple[str, str], History] = TTLCache(64, 600)
_folding = threading.Lock()


class IllegalMove(Refusal):
    def __init__(self, refusal: Refusal, index: int) -> None:
        super().__init__(refusal.rule, refusal.template, **refusal.values)
        self.index = index

    def placed(self, unsent: int = 0) -> Refusal:
        """Names the move by its index in the request. `unsent` is how many moves came before those."""
        return Refusal(self.rule, "moves.%(index)s: %(cause)s", index=self.index - unsent, cause=str(self))


def start_of(stored: StoredTable, seq: int) -> int:
    """The end of that event's step, which names its position."""
    if not stored.table.has_ended:
        raise Forbidden(N_("Variations can be added once the game has ended."))
    return history_at(stored, seq).last.seq


def parsed(stored: StoredTable, moves: Sequence[Json]) -> tuple[Ply, ...]:
    """Each is a `seat` and a `move`, which must have the shape of one in this game."""
    plies, parse = [], stored.table.game.moves.parse
    for index, one in enumerate(in_slices(moves)):
        try:
            plies.append(Ply(one["seat"], RUNS_OUT if one["move"] == RUNS_OUT else parse(one["move"])))
        except ValidationError as error:
            raise Malformed.by(error, f"moves.{index}.move") from None
    return tuple(plies)


def folded(stored: StoredTable, line: Variation, ply: int | None = None) -> History:
    """The game up to the variation, and then its first `ply` moves, or all. Or an IllegalMove."""
    if len(line.moves) > MOVES_A_VARIATION:
        raise Malformed(N_("A variation has at most %(limit)s moves."), limit=MOVES_A_VARIATION)
    history = _whole(stored, line)
    return history if ply is None else history.until(_seq_before(history, len(line.moves) - ply))


def _seq_before(history: History, steps_back: int) -> int:
    step = history.last.step - steps_back
    return next(event.seq for event in reversed(history.events) if event.step == step)


def _whole(stored: StoredTable, line: Variation) -> History:
    game = stored.history.last.hash
    with _folding:
        done = next((n for n in range(len(line.moves), 0, -1) if (game, line.positions[n - 1]) in _folds), 0)
        history = _folds.get((game, line.positions[done - 1])) if done else None
    if history is None:
        done, history = 0, for_variation(stored.history.until(line.seq))
    for index in in_slices(range(done, len(line.moves))):
        try:
            history = played(history, line.moves[index])
        except Refusal as refusal:
            raise IllegalMove(refusal, index) from None
    with _folding:
        _folds[game, line.positions[-1]] = history
    return history
