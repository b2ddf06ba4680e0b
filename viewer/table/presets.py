"""Ready-made ways to set a table up."""

from dataclasses import dataclass, field
from typing import Any

from events.canonical import Json
from events.fields import LONG_TURN_SECONDS
from events.game import Game
from events.refusal import N_

TURN_CLOCKS = (None, 30, 60, 180, 600, 3600, 86_400, 259_200, 604_800)


@dataclass(frozen=True)
class Preset:
    name: str
    help: str
    options: Json = field(default_factory=dict)
    asks_first: bool = False

    def options_for(self, game: Game[Any]) -> Json:
        """All of this game's options. Those that it lacks are left out."""
        options: Json = game.options.load({k: v for k, v in self.options.items() if k in game.options.fields})
        return options


PRESETS = {
    "family": Preset(
        N_("Family"),
        N_("No timers. You are asked before a move that you cannot undo."),
        {"hourglass_seconds": None},
        asks_first=True,
    ),
    "classic": Preset(N_("Classic"), N_("The normal rules, with no “Are you sure?” before a move.")),
    "live": Preset(
        N_("Live"), N_("You get three minutes a turn. Then a bot chooses for you."), {"turn_seconds": 180}
    ),
    "slow": Preset(
        N_("Slow"),
        N_("Three days a turn and no hourglass, so you play when you have time."),
        {"turn_seconds": 259_200, "hourglass_seconds": None},
        asks_first=True,
    ),
}


def is_long(turn_seconds: int | None) -> bool:
    """Whether players with such a clock will leave the table between their turns."""
    return (turn_seconds or 0) >= LONG_TURN_SECONDS
