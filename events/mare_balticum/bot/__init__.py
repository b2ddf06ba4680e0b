"""How bots play Mare Balticum."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from events.game import Game
from events.mare_balticum.bot import gentle, instinct, memory
from events.mare_balticum.state import Season

if TYPE_CHECKING:
    from events.bots.evaluator import Evaluator


class Skipper:
    instinct_needs_log = False
    imagine = staticmethod(memory.imagine)
    gentle = staticmethod(gentle.gentle)
    instinct = staticmethod(instinct.instinct)

    def evaluator(self, game: Game[Season], resigned: Collection[int]) -> "Evaluator[Season]":
        from events.bots.network import trained
        from events.mare_balticum.bot.evaluator import SeasonEvaluator

        return SeasonEvaluator(game, trained(__name__), resigned)
