"""A position as someone may see it. Only what is named here leaves the server."""

from events.canonical import Json
from events.facts import Eyes, owners_seen
from events.mare_balticum.chart import GOODS
from events.mare_balticum.state import Captain, Season


def public_view(season: Season) -> Json:
    return {
        "phase": season.phase,
        "round": season.round,
        "active": None if season.phase == "over" else season.active,
        "actions_left": season.actions_left,
        "time_tiles": season.time_tiles,
        "bag": len(season.bag),
        "sea": {space: list(tiles) for space, tiles in season.sea.items()},
        "demand": {harbour: list(species) for harbour, species in season.demand.items()},
        "captains": [_captain(captain) for captain in season.captains],
    }


def _captain(captain: Captain) -> Json:
    return {
        "cutters": list(captain.cutters),
        "hold": list(captain.hold),
        "stored": len(captain.warehouse),
        "warehouse": None,
        "markets": dict.fromkeys(captain.markets),
        "tax_paid": captain.tax_paid,
        "contract": None,
    }


def reveal(season: Season, public: Json, eyes: Eyes) -> Json:
    captains = list(public["captains"])
    for seat in owners_seen(eyes, len(captains)):
        captain = season.captains[seat]
        captains[seat] = captains[seat] | {
            "warehouse": {good: captain.warehouse.count(good) for good in GOODS},
            "markets": dict(captain.markets),
            "contract": list(captain.contract) if captain.contract else None,
        }
    return public | {"captains": captains}


def public_move(move: Json) -> Json:
    return move | {"value": None} if move["type"] == "place_token" else move


def public_attempt(move: Json) -> Json:
    # Even the part of a tax that comes from the open hold tells what the warehouse was to add.
    return move | {"hold": None, "warehouse": None} if move["type"] == "pay_tax" else public_move(move)
