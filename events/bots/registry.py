"""The brain of each game."""

from typing import TYPE_CHECKING, Any

from events.blackrock_city.bot import Outlaw
from events.bots.brain import Brain
from events.mare_balticum.bot import Skipper
from events.table.state import Table

if TYPE_CHECKING:
    from events.bots.evaluator import Evaluator

BRAINS: dict[str, Brain[Any]] = {"mare-balticum": Skipper(), "blackrock-city": Outlaw()}


def evaluator_at(table: Table) -> "Evaluator[Any]":
    return BRAINS[table.game.id].evaluator(table.game, table.resigned)
