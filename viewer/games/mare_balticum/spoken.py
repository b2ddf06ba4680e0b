"""The whole position in sentences, for screen readers."""

from collections import Counter

from events.canonical import Json
from events.mare_balticum.chart import HARBOURS, SEA, WINTER
from viewer.games.mare_balticum.words import counted, good, place
from viewer.render.language import _, listed, n_

Section = tuple[str, list[str]]
"""A heading and its lines."""


def season(round: int, time_tiles: int, bag: int, acting: tuple[str, int] | None) -> Section:
    """`acting` is a name, and how many actions are left."""
    lines = [_("Round %(number)s", number=round)] if round else []
    lines.append(_("Time tiles drawn: %(drawn)s of %(all)s.", drawn=time_tiles, all=WINTER))
    lines.append(n_("%(num)s tile is in the bag.", "%(num)s tiles are in the bag.", bag))
    if acting:
        name, left = acting
        lines.append(
            n_("%(name)s has %(num)s action left.", "%(name)s has %(num)s actions left.", left, name=name)
        )
    return _("The season"), lines


def captain(name: str, captain: Json) -> Section:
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
    return name, lines


def demand(signs: Json) -> Section:
    return _("Demand"), [
        _("%(space)s buys %(fish)s.", space=place(port), fish=listed([*map(good, signs[port])]))
        for port in HARBOURS
    ]


def water(space: str, goods: list[str]) -> str:
    tiles = ", ".join(map(good, goods)) or _("no tiles")
    if SEA[space].depth == 1:
        return _("%(space)s, shallow: %(tiles)s.", space=place(space), tiles=tiles)
    return _("%(space)s, deep: %(tiles)s.", space=place(space), tiles=tiles)
