"""Mare Balticum, a fishing game by Filip Miłuński."""

from events.game import Game
from events.mare_balticum import dealing, legal, reducer, rules, schemas, scoring, soundness, state, view
from events.mare_balticum.chart import CUTTERS
from events.mare_balticum.view_schema import MareBalticumState

MARE_BALTICUM = Game(
    id="mare-balticum",
    title="Mare Balticum",
    rules_version=1,
    seats=range(min(CUTTERS), max(CUTTERS) + 1),
    options=schemas.MareBalticumOptions(),
    moves=schemas.MOVES,
    facts=tuple(reducer.REDUCERS),
    state_type=state.Season,
    blank=state.blank,
    set_up=dealing.set_up,
    decide=rules.decide,
    evolve=reducer.evolve,
    legal=legal.legal,
    waiting_for=state.waiting_for,
    progress=state.progress,
    result=scoring.result,
    public_view=view.public_view,
    reveal=view.reveal,
    view_schema=MareBalticumState,
    public_move=view.public_move,
    public_attempt=view.public_attempt,
    to_branch=dealing.to_branch,
    resume=dealing.resume,
    soundness=soundness.soundness,
    over_rule="MB-17",
    undoable=frozenset({"launch", "sail", "fish", "unload"}),
)
