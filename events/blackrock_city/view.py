"""A position as someone may see it. Only what is named here leaves the server."""

from msgspec.structs import asdict

from events.blackrock_city.state import Gang, Ring
from events.canonical import Json
from events.facts import Eyes, owners_seen


def public_view(ring: Ring) -> Json:
    return {
        "phase": "over" if ring.over else "bidding",
        "round": ring.round,
        "active": None if ring.over else ring.active,
        "towns": [
            {"id": town, "flipped": position in ring.flipped} for position, town in enumerate(ring.towns)
        ],
        "sheriff": ring.sheriff,
        "leader": {"seat": ring.leader, "town": ring.leader_town},
        "silver": ring.silver,
        "prisoners": ring.prisoners,
        "hourglass": None if ring.hourglass_by is None else {"by": ring.hourglass_by, "on": ring.active},
        "gangs": [_gang(gang) for gang in ring.gangs],
    }


def _gang(gang: Gang) -> Json:
    return {
        "home": asdict(gang.home),
        "bid": asdict(gang.bid) if gang.bid else None,
        "stance": gang.stance,
        "clocks": gang.clocks,
        "gold": None,
        "silver": None,
    }


def reveal(ring: Ring, public: Json, eyes: Eyes) -> Json:
    gangs = list(public["gangs"])
    for seat in owners_seen(eyes, len(gangs)):
        gangs[seat] = gangs[seat] | {"gold": ring.gangs[seat].gold, "silver": ring.gangs[seat].silver}
    return public | {"gangs": gangs}


def public_move(move: Json) -> Json:
    """Every move is made in the open."""
    return move
