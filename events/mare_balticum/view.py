"""A position as someone may see it. Only what is named here leaves the server."""

from events.canonical import Json
from events.facts import Eyes, sees
from events.mare_balticum.chart import GOODS
from events.mare_balticum.state import Captain, Season


def view(season: Season, eyes: Eyes) -> Json:
    return {
        "phase": season.phase,
        "round": season.round,
        "active": None if season.phase == "over" else season.active,
        "actions_left": season.actions_left,
        "time_tiles": season.time_tiles,
        "bag": len(season.bag),
        "sea": {space: list(tiles) for space, tiles in season.sea.items()},
        "demand": {harbour: list(species) for harbour, species in season.demand.items()},
        "captains": [_captain(captain, sees(eyes, seat)) for seat, captain in enumerate(season.captains)],
    }


def _captain(captain: Captain, face_up: bool) -> Json:
    return {
        "cutters": list(captain.cutters),
        "hold": list(captain.hold),
        "stored": len(captain.warehouse),
        "warehouse": {good: captain.warehouse.count(good) for good in GOODS} if face_up else None,
        "markets": dict(captain.markets) if face_up else dict.fromkeys(captain.markets),
        "tax_paid": captain.tax_paid,
        "contract": list(captain.contract) if face_up and captain.contract else None,
    }


def public_move(move: Json) -> Json:
    return move | {"value": None} if move["type"] == "place_token" else move


def public_attempt(move: Json) -> Json:
    # Even the part of a tax that comes from the open hold tells what the warehouse was to add.
    return move | {"hold": None, "warehouse": None} if move["type"] == "pay_tax" else public_move(move)
