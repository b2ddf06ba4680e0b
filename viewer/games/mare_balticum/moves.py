"""Moves and steps, as the log, the replay and disputes need them."""

from collections.abc import Sequence

from events.canonical import Json
from events.chain import Event
from events.mare_balticum.chart import WINTER
from viewer.games.mare_balticum.words import counted, good, one, place
from viewer.games.scene import Mark, Scene
from viewer.render.language import _


def describe_move(move: Json, scene: Scene) -> str:
    match move["type"]:
        case "choose_harbour":
            return _("Make %(space)s the home harbour", space=place(move["harbour"]))
        case "launch":
            return _("Launch a cutter at %(space)s", space=place(move["to"]))
        case "sail":
            return _("Sail from %(origin)s to %(to)s", origin=place(move["from"]), to=place(move["to"]))
        case "fish" if move["discard"]:
            return _(
                "Catch %(tile)s at %(space)s and throw %(fish)s overboard",
                tile=one(move["tile"]),
                space=place(move["space"]),
                fish=one(move["discard"]),
            )
        case "fish":
            return _("Catch %(tile)s at %(space)s", tile=one(move["tile"]), space=place(move["space"]))
        case "unload":
            return _("Unload in %(space)s", space=place(move["harbour"]))
        case "place_token" if move["value"] is None:
            return _("Put a token on the market for %(fish)s", fish=good(move["market"]))
        case "place_token":
            return _(
                "Put ×%(value)s on the market for %(fish)s", value=move["value"], fish=good(move["market"])
            )
        case "pay_tax" if move["hold"] is None or move["warehouse"] is None:
            return _("Pay the tax")
        case "pay_tax":
            return _payment(move["hold"], move["warehouse"])
    return _("End the turn")


def _payment(hold: list[str], warehouse: list[str]) -> str:
    if hold and warehouse:
        return _(
            "Pay the tax with %(hold)s from the hold and %(warehouse)s from the warehouse",
            hold=counted(hold),
            warehouse=counted(warehouse),
        )
    if hold:
        return _("Pay the tax with %(tiles)s from the hold", tiles=counted(hold))
    if warehouse:
        return _("Pay the tax with %(tiles)s from the warehouse", tiles=counted(warehouse))
    return _("Play the safe and pay nothing")


def move_marks(move: Json, seat: int, scene: Scene) -> list[Mark]:
    if move["type"] == "sail":
        return [Mark(move["from"], move["to"])]
    return [Mark(move[field]) for field in ("harbour", "to", "space") if field in move]


_RULES = {
    "SeaStocked": ("MB-2",),
    "BagShuffled": ("MB-3",),
    "DemandDealt": ("MB-4",),
    "ContractDealt": ("MB-21",),
    "HarbourChosen": ("MB-5",),
    "CutterLaunched": ("MB-6",),
    "CutterSailed": ("MB-8", "MB-9"),
    "TileFished": ("MB-10",),
    "HoldUnloaded": ("MB-12",),
    "TurnEndedEarly": ("MB-7",),
    "TileDrawn": ("MB-13",),
    "TimeTileDrawn": ("MB-14",),
    "TokenPlaced": ("MB-15",),
    "TaxPaid": ("MB-16",),
    "GameEnded": ("MB-17", "MB-19"),
}


def rules_applied(step: Sequence[Event]) -> list[str]:
    rules: list[str] = []
    for event in step:
        data = event.data
        rules += _RULES.get(event.type, ())
        if event.type == "TileFished" and data["overboard"]:
            rules.append("MB-11")
        elif event.type == "DemandDealt" and data["deal"]:
            rules.append("MB-20")
        elif event.type == "TimeTileDrawn":
            rules += ["MB-17"] * (data["number"] == WINTER) + ["MB-18"] * (data["space"] is None)
    return list(dict.fromkeys(rules))


def round_begun(event: Event) -> int | None:
    """Home harbours are chosen before round 1, as part of the set-up."""
    opens = event.type == "TurnBegan" and event.data["captain"] == 0
    return (event.data["round"] or None) if opens else None


def landmark(event: Event) -> tuple[str, str] | None:
    if event.type != "TimeTileDrawn":
        return None
    number = event.data["number"]
    return "time", _("Winter") if number == WINTER else _("Time tile %(number)s", number=number)
