"""How Mare Balticum is shown."""

from events.mare_balticum.reasons import find_reasons
from events.refusal import N_
from viewer.games.mare_balticum import board, layout, motion, moves, narration, prompts, scoring
from viewer.games.mare_balticum.controls import actions
from viewer.games.mare_balticum.reasons import say
from viewer.games.mare_balticum.rules import RULES
from viewer.games.presenter import Option, Presenter

PRESENTER = Presenter(
    folder="mare_balticum",
    tagline=N_("Fish the Baltic, set your prices in secret, and land the catch before winter."),
    goal=N_("You win by bringing home the fish that are worth the most."),
    minutes=30,
    credit=N_("A game by Filip Miłuński, published by Gry Leonardo in 2011."),
    options=(
        Option(
            "shifting_demand",
            N_("Shifting demand"),
            N_("Twice in the game, the harbours change which fish they buy."),
        ),
        Option("contracts", N_("Contracts"), N_("Each captain has a secret order for fish, worth 6 points.")),
    ),
    rules=RULES,
    board=board.Board,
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
    holds=actions.holds,
)
