"""The controls for choosing a harbour, launching and a turn's actions.

A cutter is held by its space's id. The pick `catch:SPACE:FISH` waits for room in a full hold.
"""

from dataclasses import dataclass, field
from string import ascii_uppercase

from events.canonical import Json
from viewer.games.mare_balticum.controls.control import Control, offered, picked
from viewer.games.mare_balticum.layout import CENTRES
from viewer.games.mare_balticum.moves import describe_move
from viewer.games.mare_balticum.words import one, place
from viewer.games.scene import Scene
from viewer.render.language import _


@dataclass
class Actions:
    can_sail: set[str] = field(default_factory=set)
    """The spaces of the cutters that have somewhere to go."""
    hooked: tuple[str, str] | None = None
    """The space and the fish that is to come aboard once another has gone overboard."""
    spaces: dict[str, Control] = field(default_factory=dict)
    catches: dict[str, dict[str, Control]] = field(default_factory=dict)
    """By space and tile."""
    discards: dict[str, Control] = field(default_factory=dict)
    unloads: dict[str, Control] = field(default_factory=dict)
    end_turn: Control | None = None

    @property
    def letters(self) -> dict[str, str]:
        """A letter for each space with something to catch or unload, from west to east."""
        spaces = sorted([*self.catches, *self.unloads], key=CENTRES.__getitem__)
        return dict(zip(spaces, ascii_uppercase, strict=False))


def actions_of(scene: Scene) -> Actions:
    return scene.once(_actions)


def holds(scene: Scene) -> list[str]:
    return (
        [control.hold for control in actions_of(scene).spaces.values() if control.hold] if scene.moves else []
    )


def _actions(scene: Scene) -> Actions:
    def making(move: Json) -> Control:
        return Control(describe_move(move, scene), move)

    if scene.seat is None or not offered(scene, "end_turn"):
        openings = {move["harbour"]: making(move) for move in offered(scene, "choose_harbour")}
        return Actions(spaces=openings | {move["to"]: making(move) for move in offered(scene, "launch")})

    fleet = scene.state["captains"][scene.seat]["cutters"]
    fishings = offered(scene, "fish")
    found = Actions(
        hooked=picked(scene, {_hook(m): (m["space"], m["tile"]) for m in fishings if m["discard"]}),
        unloads={move["harbour"]: making(move) for move in offered(scene, "unload")},
        end_turn=making({"type": "end_turn"}),
    )
    for space in fleet:
        label = _("Your cutter at %(space)s", space=place(space))
        found.spaces[space] = Control(label, hold=space, pressed=False)
    origins: dict[str, list[str]] = {}
    for move in offered(scene, "sail"):
        origins.setdefault(move["to"], []).append(move["from"])
        found.can_sail.add(move["from"])
    for to, spaces in sorted(origins.items()):
        sailing = {"type": "sail", "from": "*", "to": to}
        found.spaces[to] = Control(_("Sail to %(space)s", space=place(to)), sailing, when=tuple(spaces))
    for move in fishings:
        space, tile = move["space"], move["tile"]
        control = Control(
            _("Catch %(tile)s at %(space)s", tile=one(tile), space=place(space)),
            move=None if move["discard"] else move,
            pick="" if (space, tile) == found.hooked else _hook(move),
            pressed=(space, tile) == found.hooked if move["discard"] else None,
        )
        found.catches.setdefault(space, {})[tile] = control
        if (space, tile) == found.hooked:
            found.discards[move["discard"]] = making(move)
    return found


def _hook(move: Json) -> str:
    return f"catch:{move['space']}:{move['tile']}"
