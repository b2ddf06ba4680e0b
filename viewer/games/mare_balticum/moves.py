"""A move that has not been made: in words, and as marks on the chart."""

from events.canonical import Json
from viewer.games.mare_balticum.words import counted, good, one, place
from viewer.language import _
from viewer.scene import Mark, Scene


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
    return _("Play the safe with nothing to pay")


def move_marks(move: Json, seat: int, scene: Scene) -> list[Mark]:
    if move["type"] == "sail":
        return [Mark(move["from"], move["to"])]
    return [Mark(move[field]) for field in ("harbour", "to", "space") if field in move]
