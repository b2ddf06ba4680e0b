"""How bots play Blackrock City."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from events.blackrock_city.bot import gentle, instinct, memory
from events.blackrock_city.state import Ring
from events.game import Game

if TYPE_CHECKING:
    from events.bots.evaluator import Evaluator


class Outlaw:
    instinct_needs_log = True
    imagine = staticmethod(memory.imagine)
    gentle = staticmethod(gentle.gentle)
    instinct = staticmethod(instinct.instinct)

    def evaluator(self, game: Game[Ring], resigned: Collection[int]) -> "Evaluator[Ring]":
        from events.blackrock_city.bot.evaluator import RingEvaluator
        from events.bots.network import trained

        return RingEvaluator(game, trained(__name__), resigned)
