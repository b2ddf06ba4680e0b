"""Looks ahead from a view, by the real rules: what a bid would bring about."""

import msgspec

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.reducer import evolve
from events.blackrock_city.robbery import place_bid, resolve
from events.blackrock_city.rounds import can_bid
from events.blackrock_city.state import Gang, Ring
from events.canonical import Json
from events.facts import Fact
from events.game import Draft


class Preview(msgspec.Struct, frozen=True, gc=False):
    at_once: list[Fact]
    """The bid itself, the sheriff's ride and his hit."""
    resolution: list[Fact]
    """The round, were nobody else to bid. Empty if nobody has."""
    after: Ring
    certain: bool
    """Whether no gang is left that could still bid."""


def ring_from_view(state: Json, options: Json) -> Ring:
    """The position behind a view. What a view leaves out counts as none: hidden loot and past attacks."""
    hourglass = state["hourglass"]
    return Ring(
        gangs=tuple(_gang(gang) for gang in state["gangs"]),
        hourglass_seconds=options["hourglass_seconds"],
        towns=tuple(town["id"] for town in state["towns"]),
        flipped=tuple(position for position, town in enumerate(state["towns"]) if town["flipped"]),
        over=state["phase"] == "over",
        round=state["round"],
        active=state["active"] or 0,
        sheriff=state["sheriff"],
        leader=state["leader"]["seat"],
        leader_town=state["leader"]["town"],
        silver=state["silver"],
        prisoners=state["prisoners"],
        hourglass_by=hourglass["by"] if hourglass else None,
        hourglass_spent=hourglass is not None,
    )


def _gang(gang: Json) -> Gang:
    return Gang(
        home=Bandits(**gang["home"]),
        bid=Bandits(**gang["bid"]) if gang["bid"] else None,
        stance=gang["stance"],
        clocks=gang["clocks"],
        gold=gang["gold"] or 0,
        silver=gang["silver"] or 0,
    )


def preview(ring: Ring, seat: int, bid: Bandits | None = None) -> Preview:
    """The round as the bids stand, with this gang's bid among them if one is given. It must be legal."""
    draft = Draft(ring, evolve)
    if bid is not None:
        place_bid(draft, seat, bid)
    placed, at_once = draft.state, len(draft.facts)
    certain = not any(
        gang.stance in ("waiting", "postponed") and can_bid(placed, other)
        for other, gang in enumerate(placed.gangs)
    )
    if placed.bids:
        resolve(draft)
    return Preview(draft.facts[:at_once], draft.facts[at_once:], draft.state, certain)
