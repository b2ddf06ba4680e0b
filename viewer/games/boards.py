"""What a board's templates call, so that its public parts are drawn once for everyone at a table."""

from collections.abc import Callable
from typing import Any

from jinja2.runtime import Macro
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from viewer.games import PRESENTERS
from viewer.games.scene import Scene
from viewer.render import regions


def board_of(scene: Scene) -> Any:
    return scene.once(PRESENTERS[scene.view["game"]].board)


def public(macro: Macro, scene: Scene, *values: object) -> str:
    """The region `macro(scene, *values)`. At a live table its scene is the spectators', whoever looks."""
    shared = scene.spectators
    if shared is None:
        return regions.region(lambda: macro(scene, *values))
    return regions.public(shared.made, (macro, values), lambda: macro(shared, *values))


def of_seat(macro: Macro, scene: Scene, seat: int) -> str:
    """The region `macro(scene, seat)`, which is public but for the seat's own player."""
    if seat == scene.seat:
        return regions.region(lambda: macro(scene, seat))
    return public(macro, scene, seat)


def says(words: Callable[[Scene, str], str | None], scene: Scene) -> Markup:
    """The attribute that gives an element other words while something is held: see picks.js."""
    holds = PRESENTERS[scene.view["game"]].holds(scene)
    if not holds:
        return Markup()
    said: dict[str | None, str] = {}
    for word in ("", *holds):
        text = words(scene, word)
        said[text] = f"{said[text]} {word}" if text in said else word or "nothing"
    return Markup(" data-says='{}'").format(htmlsafe_json_dumps([*said.items()], ensure_ascii=False))
