"""What has happened: log sentences, the rules behind a step, and the replay's landmarks."""

from collections.abc import Sequence
from itertools import groupby

from events.chain import Event
from events.mare_balticum.chart import AMBER, HARBOURS, WINTER
from viewer.games.mare_balticum.words import counted, good, one, place
from viewer.language import _, listed
from viewer.scene import Scene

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
                return _("Demand shifts: %(demand)s.", demand=wishes)
            return _("The harbours buy %(demand)s.", demand=wishes)
        case "TimeTileDrawn" if data["number"] == WINTER:
            return _("The sixth time tile is out: winter has come, and this round is the last.")
        case "TimeTileDrawn" if data["space"] is None:
            return _("The long season is over, so time tile %(number)s is taken out.", number=data["number"])
        case "TimeTileDrawn":
            return _(
                "Time tile %(number)s of 6 is drawn: every captain plays a token.", number=data["number"]
            )
    return None


def _move(event: Event, name: str) -> str:
    data = event.data
    match event.type:
        case "HarbourChosen":
            return _("%(name)s makes %(space)s the home harbour.", name=name, space=place(data["harbour"]))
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
            return _("%(name)s plays the safe and has nothing to pay.", name=name)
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
