"""Between two turns: the refill, time tiles, winter and the long season (MB-13 to MB-20)."""

from events.chance import Chance
from events.facts import GameEnded
from events.game import Draft
from events.mare_balticum.chart import LAST_ROUND, SEA, TIME, WINTER
from events.mare_balticum.dealing import deal_demand
from events.mare_balticum.facts import CompanyCalled, TileDrawn, TimeTileDrawn, TurnBegan
from events.mare_balticum.scoring import result
from events.mare_balticum.state import Season

DEAL_AFTER_TIME_TILE = {2: 1, 4: 2}


def close_turn(draft: Draft[Season]) -> None:
    """Goes on until someone has a decision to make, or the game is over."""
    _refill(draft)
    seats = len(draft.state.captains)
    round_is_over = draft.state.active == seats - 1
    if (
        round_is_over
        and draft.state.round == LAST_ROUND
        and not _is_paused(draft.state)
        and TIME in draft.state.bag
    ):
        _draw_time_tile(draft, space=None)

    season = draft.state
    if _is_paused(season):
        draft.add(CompanyCalled())
    elif round_is_over and season.time_tiles == WINTER:
        draft.add(GameEnded(result(season, range(seats))))
    else:
        draft.add(TurnBegan((season.active + 1) % seats, season.round + round_is_over))


def close_company(draft: Draft[Season], chance: Chance) -> None:
    deal = DEAL_AFTER_TIME_TILE.get(draft.state.time_tiles)
    if deal and draft.state.shifting_demand:
        draft.add(deal_demand(deal, chance))
    close_turn(draft)


def _is_paused(season: Season) -> bool:
    return season.captains[0].tokens_played < season.time_tiles < WINTER


def _refill(draft: Draft[Season]) -> None:
    season = draft.state
    occupied = {space for captain in season.captains for space in captain.cutters}
    for space in SEA.values():
        if space.id != season.refilling and (season.sea[space.id] or space.id in occupied):
            continue
        while draft.state.bag and len(draft.state.sea[space.id]) < space.depth:
            if draft.state.bag[0] == TIME:
                _draw_time_tile(draft, space.id)
                if _is_paused(draft.state):
                    return
            else:
                draft.add(TileDrawn(space.id, draft.state.bag[0]))


def _draw_time_tile(draft: Draft[Season], space: str | None) -> None:
    draft.add(TimeTileDrawn(draft.state.time_tiles + 1, space))
