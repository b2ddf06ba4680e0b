"""How Blackrock City is shown."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from events.blackrock_city.reasons import find_reasons
from events.refusal import N_
from viewer.games.blackrock_city import layout, motion, moves, narration, prompts, scoring
from viewer.games.blackrock_city.board import Board
from viewer.games.blackrock_city.reasons import say
from viewer.games.blackrock_city.rules import RULES, example
from viewer.games.presenter import Option, Presenter
from viewer.games.scene import Scene


@dataclass(frozen=True)
class IllustratedPresenter(Presenter):
    cards: Sequence[layout.TownCard]
    """Both sides of every town, for the sprites."""
    example: Callable[[], Scene]
    """The position that the rules page draws its pictures from."""


PRESENTER = IllustratedPresenter(
    folder="blackrock_city",
    tagline=N_("Outbid the other gangs, dodge the sheriff and rob the richest towns in the West."),
    goal=N_("You win by ending with the most gold and silver."),
    minutes=20,
    credit=N_("A game by Alain Ollier (Blackrock Editions, 2012)."),
    options=[
        Option(
            "hourglass_seconds",
            N_("Hourglass"),
            N_(
                "A rival can spend a clock to give you only this long to decide. If you are too slow, you "
                "lose a bandit."
            ),
            seconds=(None, 10, 15, 30, 60),
        )
    ],
    rules=RULES,
    board=Board,
    ask=prompts.ask,
    hint=prompts.hint,
    narrate=narration.narrate,
    cue=motion.cue,
    describe_move=moves.describe_move,
    rules_applied=moves.rules_applied,
    round_begun=moves.round_begun,
    landmark=moves.landmark,
    standings=scoring.standings,
    stages=scoring.stages,
    why_won=scoring.why_won,
    spots=layout.spots,
    move_marks=moves.move_marks,
    find_reasons=find_reasons,
    say_reason=say,
    holds=lambda scene: (),
    cards=layout.every_card(),
    example=example,
)
