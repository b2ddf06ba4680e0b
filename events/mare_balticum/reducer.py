"""Applies facts to a position. It checks no rule and draws nothing."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec.structs import replace

from events.facts import Fact, GameEnded
from events.mare_balticum import facts
from events.mare_balticum.chart import ACTIONS, AMBER, TIME
from events.mare_balticum.state import Captain, Phase, Season, Tiles


def evolve(season: Season, fact: Fact) -> Season:
    return REDUCERS[type(fact)](season, fact)


def _plus(tiles: Tiles, *added: str) -> Tiles:
    return tuple(sorted(tiles + added))


def _less(tiles: Tiles, removed: Iterable[str]) -> Tiles:
    left = list(tiles)
    for tile in removed:
        left.remove(tile)
    return tuple(left)


def _captains(season: Season, seat: int, **changes: Any) -> tuple[Captain, ...]:
    captains = list(season.captains)
    captains[seat] = replace(captains[seat], **changes)
    return tuple(captains)


def _contract_dealt(season: Season, fact: facts.ContractDealt) -> Season:
    return replace(season, captains=_captains(season, fact.captain, contract=fact.contract))


def _turn_began(season: Season, fact: facts.TurnBegan) -> Season:
    phase: Phase = "harbour" if fact.round == 0 else "launch" if fact.round == 1 else "actions"
    actions = ACTIONS if phase == "actions" else 0
    return replace(
        season, phase=phase, round=fact.round, active=fact.captain, actions_left=actions, refilling=None
    )


def _harbour_chosen(season: Season, fact: facts.HarbourChosen) -> Season:
    return replace(
        season, captains=_captains(season, fact.captain, home=fact.harbour, cutters=(fact.harbour,))
    )


def _cutter_launched(season: Season, fact: facts.CutterLaunched) -> Season:
    cutters = _plus(season.captains[fact.captain].cutters, fact.to)
    return replace(season, captains=_captains(season, fact.captain, cutters=cutters))


def _cutter_sailed(season: Season, fact: facts.CutterSailed) -> Season:
    cutters = _plus(_less(season.captains[fact.captain].cutters, [fact.origin]), fact.to)
    captains = _captains(season, fact.captain, cutters=cutters)
    return replace(season, captains=captains, actions_left=season.actions_left - 1)


def _tile_fished(season: Season, fact: facts.TileFished) -> Season:
    captain = season.captains[fact.captain]
    if fact.tile == AMBER:
        captains = _captains(season, fact.captain, warehouse=_plus(captain.warehouse, AMBER))
    else:
        hold = _less(captain.hold, [fact.overboard]) if fact.overboard else captain.hold
        captains = _captains(season, fact.captain, hold=_plus(hold, fact.tile))
    sea = season.sea | {fact.space: _less(season.sea[fact.space], [fact.tile])}
    return replace(season, captains=captains, sea=sea, actions_left=season.actions_left - 1)


def _hold_unloaded(season: Season, fact: facts.HoldUnloaded) -> Season:
    captain = season.captains[fact.captain]
    hold, warehouse = _less(captain.hold, fact.fish), _plus(captain.warehouse, *fact.fish)
    captains = _captains(season, fact.captain, hold=hold, warehouse=warehouse)
    return replace(season, captains=captains, actions_left=season.actions_left - 1)


def _tile_drawn(season: Season, fact: facts.TileDrawn) -> Season:
    sea = season.sea | {fact.space: _plus(season.sea[fact.space], fact.tile)}
    return replace(season, sea=sea, bag=season.bag[1:])


def _time_tile_drawn(season: Season, fact: facts.TimeTileDrawn) -> Season:
    return replace(season, bag=_less(season.bag, [TIME]), time_tiles=fact.number, refilling=fact.space)


def _token_placed(season: Season, fact: facts.TokenPlaced) -> Season:
    markets = season.captains[fact.captain].markets | {fact.market: fact.value}
    return replace(season, captains=_captains(season, fact.captain, markets=markets))


def _tax_paid(season: Season, fact: facts.TaxPaid) -> Season:
    captain = season.captains[fact.captain]
    hold, warehouse = _less(captain.hold, fact.hold), _less(captain.warehouse, fact.warehouse)
    return replace(
        season, captains=_captains(season, fact.captain, hold=hold, warehouse=warehouse, tax_paid=True)
    )


REDUCERS: dict[type[Fact], Callable[[Season, Any], Season]] = {
    facts.SeaStocked: lambda season, fact: replace(season, sea=season.sea | fact.sea),
    facts.BagShuffled: lambda season, fact: replace(season, bag=fact.tiles),
    facts.DemandDealt: lambda season, fact: replace(season, demand=season.demand | fact.demand),
    facts.ContractDealt: _contract_dealt,
    facts.TurnBegan: _turn_began,
    facts.HarbourChosen: _harbour_chosen,
    facts.CutterLaunched: _cutter_launched,
    facts.CutterSailed: _cutter_sailed,
    facts.TileFished: _tile_fished,
    facts.HoldUnloaded: _hold_unloaded,
    facts.TurnEndedEarly: lambda season, fact: replace(season, actions_left=0),
    facts.TileDrawn: _tile_drawn,
    facts.TimeTileDrawn: _time_tile_drawn,
    facts.CompanyCalled: lambda season, fact: replace(season, phase="company"),
    facts.TokenPlaced: _token_placed,
    facts.TaxPaid: _tax_paid,
    GameEnded: lambda season, fact: replace(season, phase="over"),
}
