"""The whole position in sentences, for screen readers."""

from collections import Counter

from events.canonical import Json
from events.mare_balticum.chart import HARBOURS, SEA, WINTER
from viewer.games.mare_balticum.words import counted, good, place
from viewer.games.scene import Scene
from viewer.render.language import _, listed, n_


def spoken(scene: Scene) -> list[tuple[str, list[str]]]:
    """Headings, each with its lines."""
    state = scene.state
    captains = [(scene.names[seat], _captain(captain)) for seat, captain in enumerate(state["captains"])]
    return [
        (_("The season"), _season(scene)),
        *captains,
        (_("Demand"), _demand(state)),
        (_("The sea"), _sea(state)),
    ]


def _season(scene: Scene) -> list[str]:
    state = scene.state
    lines = [_("Round %(number)s", number=state["round"])] if state["round"] else []
    lines.append(_("Time tiles drawn: %(drawn)s of %(all)s.", drawn=state["time_tiles"], all=WINTER))
    lines.append(n_("%(num)s tile is in the bag.", "%(num)s tiles are in the bag.", state["bag"]))
    if state["phase"] == "actions":
        left, name = state["actions_left"], scene.names[state["active"]]
        lines.append(
            n_("%(name)s has %(num)s action left.", "%(name)s has %(num)s actions left.", left, name=name)
        )
    return lines


def _captain(captain: Json) -> list[str]:
    cutters, hold = [place(space) for space in captain["cutters"]], captain["hold"]
    lines = [_("Cutters: %(spaces)s.", spaces=listed(cutters))] if cutters else []
    lines.append(_("Hold: %(tiles)s.", tiles=counted(hold)) if hold else _("The hold is empty."))
    if not captain["stored"]:
        lines.append(_("The warehouse is empty."))
    elif captain["warehouse"]:
        lines.append(_("Warehouse: %(tiles)s.", tiles=counted(Counter(captain["warehouse"]).elements())))
    else:
        lines.append(
            n_("Warehouse: %(num)s hidden tile.", "Warehouse: %(num)s hidden tiles.", captain["stored"])
        )
    for fish, value in sorted(captain["markets"].items()):
        if value is None:
            lines.append(_("Market for %(fish)s: a hidden token.", fish=good(fish)))
        else:
            lines.append(_("Market for %(fish)s: ×%(value)s.", fish=good(fish), value=value))
    lines.append(_("Tax paid") if captain["tax_paid"] else _("Tax not paid yet"))
    if captain["contract"]:
        lines.append(_("Contract: %(tiles)s.", tiles=counted(captain["contract"] * 2)))
    return lines


def _demand(state: Json) -> list[str]:
    return [
        _("%(space)s buys %(fish)s.", space=place(port), fish=listed([*map(good, state["demand"][port])]))
        for port in HARBOURS
    ]


def _sea(state: Json) -> list[str]:
    lines = []
    for space in SEA.values():
        tiles = ", ".join(map(good, state["sea"][space.id])) or _("no tiles")
        if space.depth == 1:
            lines.append(_("%(space)s, shallow: %(tiles)s.", space=place(space.id), tiles=tiles))
        else:
            lines.append(_("%(space)s, deep: %(tiles)s.", space=place(space.id), tiles=tiles))
    return lines
