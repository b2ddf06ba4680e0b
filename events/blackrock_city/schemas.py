"""The shapes of moves and options."""

from typing import Any

from marshmallow import post_load

from events.blackrock_city.bandits import KINDS
from events.canonical import Json
from events.fields import LONG_TURN_SECONDS, Moves, TableOptions, whole_number


class BlackrockCityOptions(TableOptions):
    hourglass_seconds = whole_number(1, 120, load_default=15, allow_none=True)

    @post_load(pass_original=True)
    def _no_hourglass_with_long_turns(self, options: Json, given: Json, **_: Any) -> Json:
        """With long turns there is an hourglass only if it is asked for."""
        is_long = (options["turn_seconds"] or 0) >= LONG_TURN_SECONDS
        return (
            options | {"hourglass_seconds": None} if is_long and "hourglass_seconds" not in given else options
        )


MOVES = Moves({"bid": {kind: whole_number() for kind in KINDS}, "postpone": {}, "pass": {}, "hourglass": {}})
