"""The shapes of moves and options."""

from events.blackrock_city.bandits import KINDS
from events.fields import Moves, TableOptions, whole_number


class BlackrockCityOptions(TableOptions):
    hourglass_seconds = whole_number(1, 120, load_default=15, allow_none=True)


MOVES = Moves({"bid": {kind: whole_number() for kind in KINDS}, "postpone": {}, "pass": {}, "hourglass": {}})
