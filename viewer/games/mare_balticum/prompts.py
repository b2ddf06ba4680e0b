"""The status line, and hints for a first game."""

from events.mare_balticum.chart import ACTIONS, CUTTERS, HOLD_SIZE, WINTER
from viewer.games.mare_balticum.controls.actions import actions_of
from viewer.games.mare_balticum.controls.tokens import company
from viewer.games.mare_balticum.words import one, place
from viewer.games.scene import Scene
from viewer.render.language import _, listed, n_


def to_launch(scene: Scene) -> int:
    captains = scene.state["captains"]
    return CUTTERS[len(captains)] - len(captains[scene.state["active"]]["cutters"])


def ask(scene: Scene, held: str = "") -> str:
    waiting = scene.view["waiting_for"]
    if not waiting:
        return _("The game is over.")
    if scene.moves:
        return _ask_you(scene, held)
    name = listed([scene.names[seat] for seat in waiting])
    match scene.state["phase"]:
        case "harbour":
            return _("%(name)s is choosing a home harbour.", name=name)
        case "launch":
            return _("%(name)s is launching cutters.", name=name)
        case "company":
            return _("Waiting for %(names)s to play a company token.", names=name)
    left = scene.state["actions_left"]
    return n_("%(name)s has %(num)s action left.", "%(name)s has %(num)s actions left.", left, name=name)


def _ask_you(scene: Scene, held: str) -> str:
    state = scene.state
    if state["phase"] == "harbour":
        return _("Your turn: choose a home harbour.")
    if state["phase"] == "launch":
        return n_(
            "Your turn: launch your last cutter.", "Your turn: launch %(num)s cutters.", to_launch(scene)
        )
    if tokens := scene.once(company):
        if tokens.tax:
            return _("Time tile %(number)s: pay the tax.", number=state["time_tiles"])
        return _("Time tile %(number)s: play a company token.", number=state["time_tiles"])
    controls = actions_of(scene)
    if controls.hooked and not held:
        return _("Throw a fish overboard to make room for %(tile)s.", tile=one(controls.hooked[1]))
    if held in controls.can_sail:
        return _("Choose where to sail from %(space)s.", space=place(held))
    if state["time_tiles"] == WINTER:
        return _("Your last turn: sail, fish or unload.")
    return _("Your turn: sail, fish or unload.")


def advice(scene: Scene, held: str = "") -> str:
    """The line at the foot of the controls, during a turn's actions."""
    controls = actions_of(scene)
    if not held and controls.catches:
        return _("Pick a tile to catch it, or a cutter to sail.")
    if not held:
        return _("Pick one of your cutters to sail.")
    if held not in controls.can_sail:
        return _("This cutter cannot sail: it holds your fleet together.")
    if held in controls.catches:
        return _("Catch a tile here, or pick a lit space to sail there.")
    return _("Pick a lit space to sail there.")


def hint(scene: Scene, held: str = "") -> str | None:
    if not scene.moves:
        return None
    match scene.state["phase"]:
        case "harbour":
            return _("A harbour buys only the fish on its signs. Pick one with those fish close by.")
        case "launch":
            return _("Pick a lit space. A cutter can catch the tiles that lie on its own space.")
        case "company" if (tokens := company(scene)) and tokens.tax:
            return _("Everyone pays the tax once. Pay with the tiles that are worth least to you.")
        case "company":
            return _(
                "The number is the points you get for each such fish in your warehouse. Save ×3 for your "
                "biggest catch."
            )
    return _action_hint(scene, held)


def _action_hint(scene: Scene, held: str) -> str:
    state, controls = scene.state, actions_of(scene)
    hold = state["captains"][scene.seat]["hold"]
    if controls.hooked and not held:
        return _("The hold takes five fish. Throwing one overboard costs no action.")
    if held:
        return _("You can sail as far as you like, as long as your cutters are all connected afterwards.")
    if state["time_tiles"] == WINTER:
        return _("Winter has come. Fish left in the hold score nothing, but amber still does.")
    if controls.unloads:
        return _(
            "A harbour buys fish that you carry. Unload them: you score only for fish in your warehouse."
        )
    if len(hold) >= HOLD_SIZE - 1:
        return _("Your hold is filling up. Get a cutter into a harbour whose signs show your fish.")
    if state["actions_left"] == ACTIONS and controls.catches:
        return _(
            "You have three actions. Pick a tile by one of your cutters to catch it, or a cutter to sail."
        )
    return _("An empty space gets new tiles when a turn ends, but only if no cutter is on it.")
