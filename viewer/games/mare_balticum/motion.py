"""How a step plays out on the chart."""

from events.chain import Event
from events.mare_balticum.chart import AMBER, HARBOURS, WINTER
from viewer.games.cues import Cues
from viewer.games.mare_balticum import recent_moves
from viewer.games.scene import Scene
from viewer.render.language import _

FLIGHT_MS = 550
SAIL_MS = 550
DRAW_MS = 450
NEXT_TILE_MS = 140
TIME_TILE_MS = 1500


def cue(cues: Cues, scene: Scene) -> None:
    drawn: set[tuple[str, int]] = set()
    for event in scene.last_step:
        if "move" in event.data:
            _move(cues, event, scene)
        elif event.type == "TileDrawn":
            _draw(cues, event, scene, drawn)
        elif event.type == "TimeTileDrawn":
            _time_tile(cues, event.data["number"])
        elif event.type == "DemandDealt" and event.data["deal"]:
            for harbour in HARBOURS:
                cues.rise("mb-town", _space(harbour))
            cues.announce(TIME_TILE_MS, "mb-town", _("The harbours want other fish"), cues.place("chart"))
            cues.wait(TIME_TILE_MS)


def _move(cues: Cues, event: Event, scene: Scene) -> None:
    data, seat = event.data, event.data["captain"]
    hold, warehouse = (cues.place(f"captain-{seat}-goods .mb-{part}") for part in ("hold", "stock"))
    match event.type:
        case "HarbourChosen" | "CutterLaunched":
            space = data.get("to") or data["harbour"]
            cues.fly(FLIGHT_MS, f"mb-cutter-{seat}", [cues.place(f"captain-{seat}-name"), _space(space)])
            cues.wait(FLIGHT_MS)
            cues.show(cues.place(f"cutter-{seat}-{space}"))
            cues.sound("sail")
        case "CutterSailed":
            cues.sound("sail")
            cues.glide(
                SAIL_MS, cues.place(f"cutter-{seat}-{recent_moves.of(scene).origin(seat, data['to'])}")
            )
            cues.wait(SAIL_MS)
        case "TileFished":
            store = warehouse if data["tile"] == AMBER else hold
            cues.sound("catch")
            cues.fly(FLIGHT_MS, f"mb-tile-{data['tile']}", [_space(data["space"]), store], lies_there=True)
            if data["overboard"]:
                cues.fall(f"mb-tile-{data['overboard']}", hold, seat)
            cues.wait(FLIGHT_MS)
            cues.swell(store)
        case "HoldUnloaded":
            for fish in data["fish"]:
                cues.fly(2 * FLIGHT_MS, f"mb-tile-{fish}", [hold, _space(data["harbour"]), warehouse])
                cues.wait(NEXT_TILE_MS)
            cues.wait(FLIGHT_MS - NEXT_TILE_MS)
            cues.sound("sale")
            cues.wait(FLIGHT_MS)
            cues.swell(warehouse)
        case "TokenPlaced":
            cues.sound("token")
            cues.swell(cues.place(f"captain-{seat}-markets .mb-{data['market']}"))
        case "TaxPaid":
            safe = cues.place(f"captain-{seat}-markets .mb-valuables")
            cues.sound("token")
            for store, tiles in ((hold, data["hold"]), (warehouse, data["warehouse"])):
                for tile in tiles:
                    cues.fly(FLIGHT_MS, f"mb-tile-{tile}", [store, safe])
                    cues.wait(NEXT_TILE_MS)


def _draw(cues: Cues, event: Event, scene: Scene, drawn: set[tuple[str, int]]) -> None:
    space, tile = event.data["space"], event.data["tile"]
    lying = enumerate(scene.state["sea"][space], 1)
    number = next(number for number, good in lying if good == tile and (space, number) not in drawn)
    drawn.add((space, number))
    place = cues.place(f"tile-{space}-{number}")
    cues.fly(DRAW_MS, f"mb-tile-{tile}", [cues.place("bag"), place])
    cues.wait(DRAW_MS)
    cues.show(place)
    cues.wait(NEXT_TILE_MS - DRAW_MS)


def _time_tile(cues: Cues, number: int) -> None:
    sprite = "mb-winter" if number == WINTER else "mb-time"
    text = _("Winter has come") if number == WINTER else _("Time tile %(number)s of 6", number=number)
    cues.wait(DRAW_MS - NEXT_TILE_MS)
    cues.sound("time")
    cues.announce(TIME_TILE_MS, sprite, text, cues.place("chart"))
    cues.wait(TIME_TILE_MS)
    cues.swell(cues.place("season"))


def _space(space: str) -> str:
    return f"[data-spot={space}]"
