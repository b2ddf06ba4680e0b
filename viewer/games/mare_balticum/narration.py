"""What has happened, as the log's sentences."""

from collections.abc import Sequence
from itertools import groupby

from events.chain import Event
from events.mare_balticum.chart import AMBER, HARBOURS, WINTER
from viewer.games.mare_balticum.words import counted, good, one, place
from viewer.games.scene import Scene
from viewer.render.language import _, listed


def narrate(step: Sequence[Event], scene: Scene) -> list[str]:
    sentences: list[str] = []
    for kind, run in groupby(step, key=lambda event: event.type):
        events = list(run)
        if kind == "TileDrawn":
            sentences.append(_refill(events))
        elif kind == "ContractDealt":
            sentences.append(_("Each captain is dealt a secret contract."))
        else:
            sentences.extend(filter(None, (_sentence(event, scene) for event in events)))
    return sentences


def _refill(draws: list[Event]) -> str:
    tiles = [
        _(
            "%(tiles)s at %(space)s",
            tiles=listed([good(draw.data["tile"]) for draw in run]),
            space=place(space),
        )
        for space, run in groupby(draws, key=lambda draw: draw.data["space"])
    ]
    return _("New from the bag: %(tiles)s.", tiles=", ".join(tiles))


def _sentence(event: Event, scene: Scene) -> str | None:
    data = event.data
    if "move" in data:
        return _move(event, scene.names[data["captain"]])
    match event.type:
        case "SeaStocked":
            return _("The sea is stocked with fish and amber.")
        case "DemandDealt":
            wishes = "; ".join(
                _("%(fish)s in %(space)s", fish=listed([*map(good, data["demand"][port])]), space=place(port))
                for port in HARBOURS
            )
            if data["deal"]:
                return _("The harbours now buy %(demand)s.", demand=wishes)
            return _("The harbours buy %(demand)s.", demand=wishes)
        case "TimeTileDrawn" if data["number"] == WINTER:
            return _("The sixth time tile is out: winter has come, and this round is the last.")
        case "TimeTileDrawn" if data["space"] is None:
            return _(
                "The season has reached its round limit, so time tile %(number)s comes out of the bag.",
                number=data["number"],
            )
        case "TimeTileDrawn":
            return _(
                "Time tile %(number)s of 6 is drawn: every captain plays a token.", number=data["number"]
            )
    return None


def _move(event: Event, name: str) -> str:
    data = event.data
    match event.type:
        case "HarbourChosen":
            return _("%(name)s picks %(space)s as home harbour.", name=name, space=place(data["harbour"]))
        case "CutterLaunched":
            return _("%(name)s launches a cutter at %(space)s.", name=name, space=place(data["to"]))
        case "CutterSailed":
            origin, to = place(data["origin"]), place(data["to"])
            return _("%(name)s sails from %(origin)s to %(to)s.", name=name, origin=origin, to=to)
        case "TileFished":
            return _catch(name, place(data["space"]), data["tile"], data["overboard"])
        case "HoldUnloaded":
            fish, port = counted(data["fish"]), place(data["harbour"])
            return _("%(name)s unloads %(fish)s in %(space)s.", name=name, fish=fish, space=port)
        case "TokenPlaced":
            return _token(name, good(data["market"]), data["value"])
        case "TaxPaid" if tiles := data["hold"] + data["warehouse"]:
            return _("%(name)s plays the safe and pays %(tiles)s in tax.", name=name, tiles=counted(tiles))
        case "TaxPaid":
            return _("%(name)s plays the safe but has nothing to pay with.", name=name)
    return _("%(name)s ends the turn.", name=name)


def _catch(name: str, space: str, tile: str, overboard: str | None) -> str:
    if tile == AMBER:
        return _("%(name)s finds amber at %(space)s.", name=name, space=space)
    if overboard is None:
        return _("%(name)s catches %(tile)s at %(space)s.", name=name, tile=one(tile), space=space)
    return _(
        "%(name)s catches %(tile)s at %(space)s and throws %(fish)s overboard.",
        name=name,
        tile=one(tile),
        space=space,
        fish=one(overboard),
    )


def _token(name: str, fish: str, value: int | None) -> str:
    if value is None:
        return _("%(name)s puts a token face down on the market for %(fish)s.", name=name, fish=fish)
    return _(
        "%(name)s puts ×%(value)s face down on the market for %(fish)s.", name=name, value=value, fish=fish
    )
