"""What a board's templates call, so that its public parts are drawn once for everyone at a table."""

from collections.abc import Callable
from typing import Any

import msgspec
from jinja2.runtime import Macro
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup, escape

from viewer.games import presenter_of
from viewer.games.cues import Cues
from viewer.games.scene import Scene
from viewer.render import regions


def board_of(scene: Scene) -> Any:
    return scene.once(presenter_of(scene.game).board)


def cues(scene: Scene) -> Markup:
    """The attribute, for an element round the board, by which its last step plays out: see motion.js."""
    return (scene.spectators or scene).once(_cues)


def _cues(scene: Scene) -> Markup:
    if not scene.view["state"]:
        return Markup()
    made, step = Cues(scene.prefix), scene.last_step
    if step[0].type != "GameStarted":
        presenter_of(scene.game).cue(made, scene)
    packed = msgspec.json.encode([step[0].seq - 1, step[-1].seq, made.listed]).decode()
    return Markup(f' data-cues="{escape(packed)}"')


def public(macro: Macro, scene: Scene, *values: object) -> str:
    """The region `macro(scene, *values)`. At a live table its scene is the spectators', whoever looks."""
    shared = scene.spectators or (scene if regions.is_public() else None)
    if shared is None or scene.marks:
        return regions.region(macro, scene, *values)
    return regions.public(shared.made, (macro, values), lambda: macro(shared, *values))


def each_seat(macro: Macro, scene: Scene) -> Markup:
    """The regions `macro(scene, seat)`, each of which is public but for its seat's own player."""
    own, seats = scene.seat, range(len(scene.view["bots"]))
    drawn = [
        regions.region(macro, scene, seat) if seat == own else public(macro, scene, seat) for seat in seats
    ]
    return Markup("".join(drawn))


def says(words: Callable[[Scene, str], str | None], scene: Scene) -> Markup:
    """The attribute that gives an element other words while something is held: see picks.js."""
    holds = presenter_of(scene.game).holds(scene)
    if not holds:
        return Markup()
    said: dict[str | None, str] = {}
    for word in ("", *holds):
        text = words(scene, word)
        said[text] = f"{said[text]} {word}" if text in said else word or "nothing"
    return Markup(f" data-says='{htmlsafe_json_dumps([*said.items()], ensure_ascii=False)}'")
