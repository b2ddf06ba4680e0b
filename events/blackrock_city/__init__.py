"""Blackrock City, a bidding game by Alain Ollier."""

from events.blackrock_city import hourglass, legal, reducer, rules, schemas, scoring, soundness, state, view
from events.blackrock_city.view_schema import BlackrockCityState
from events.game import Game, HourglassRules

BLACKROCK_CITY = Game(
    id="blackrock-city",
    title="Blackrock City",
    rules_version=1,
    seats=range(2, 5),
    options=schemas.BlackrockCityOptions(),
    moves=schemas.MOVES,
    facts=tuple(reducer.REDUCERS),
    state_type=state.Ring,
    blank=state.blank,
    set_up=rules.set_up,
    decide=rules.decide,
    evolve=reducer.evolve,
    legal=legal.legal,
    waiting_for=state.waiting_for,
    progress=state.progress,
    result=scoring.result,
    public_view=view.public_view,
    reveal=view.reveal,
    view_schema=BlackrockCityState,
    public_move=view.public_move,
    public_attempt=view.public_move,
    to_branch=rules.to_branch,
    resume=rules.resume,
    soundness=soundness.soundness,
    over_rule="BC-15",
    hourglass=HourglassRules(hourglass.runs, hourglass.run_out, hourglass.make_good),
)
