"""The brain of each game."""

from typing import Any

from events.blackrock_city.bot import Outlaw
from events.bots.brain import Brain
from events.mare_balticum.bot import Skipper

BRAINS: dict[str, Brain[Any]] = {"mare-balticum": Skipper(), "blackrock-city": Outlaw()}
