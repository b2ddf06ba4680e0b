"""A position as someone may see it. Only what is named here leaves the server."""

from msgspec.structs import asdict

from events.blackrock_city.state import Gang, Ring
from events.canonical import Json
from events.facts import Eyes, sees


def view(ring: Ring, eyes: Eyes) -> Json:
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
        "gangs": [_gang(gang, sees(eyes, seat)) for seat, gang in enumerate(ring.gangs)],
    }


def _gang(gang: Gang, screen_lifted: bool) -> Json:
    return {
        "home": asdict(gang.home),
        "bid": asdict(gang.bid) if gang.bid else None,
        "stance": gang.stance,
        "clocks": gang.clocks,
        "gold": gang.gold if screen_lifted else None,
        "silver": gang.silver if screen_lifted else None,
    }


def public_move(move: Json) -> Json:
    """Every move is made in the open."""
    return move
