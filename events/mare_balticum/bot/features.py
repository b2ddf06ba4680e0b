"""A season as the network reads it, for one captain at a time. No captain's inputs hold a rival's secret.

The weights are trained on exactly these numbers, so any change here needs a new training.
Whatever is summed is a multiple of a power of two, so that no processor rounds it differently.
"""

from array import array
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from events.bots.network import Array, Features, side_by_side
from events.mare_balticum.bot.ledger import ledger, open_tokens
from events.mare_balticum.bot.waters import DISTANCE, time_left
from events.mare_balticum.chart import AMBER, HARBOURS, HOLD_SIZE, SEA, SPECIES, WINTER
from events.mare_balticum.scoring import tally
from events.mare_balticum.state import Captain, Season, Tiles

KINDS = (*SPECIES, AMBER)
SPACES = (*SEA, *HARBOURS)
GRAIN = 16
"""Fractions are counted in sixteenths."""
FAR = 9
HORIZONS = (1, 2, 3, 4, 7, 10, 13, 16)
"""Numbers of actions, for each of which the network is told the chance of getting so many more."""

AFLOAT = 0.75
ACTION = 0.625
"""First guesses, which the network corrects: a fish in the hold beside one sold, and an action's points."""

DEPTHS = np.array([space.depth for space in SEA.values()], np.float32)
CLOSENESS = np.array([1, 0.75, 0.5, 0.25, 0.125, *[0] * FAR], np.float32)
HINTERLAND = CLOSENESS[[[DISTANCE[harbour][space] - 1 for harbour in HARBOURS] for space in SEA]]
"""For each sea space and harbour, how close they are."""
_in_sea, _in_harbours = itemgetter(*SEA), itemgetter(*HARBOURS)


def _packed(*numbers: float) -> bytes:
    return array("h", map(round, numbers)).tobytes()


RULES = [[_packed(shifting, contracts) for contracts in (0, 1)] for shifting in (0, 1)]


@lru_cache(maxsize=1024)
def _tiles(tiles: Tiles) -> bytes:
    return _packed(*map(tiles.count, KINDS))


@lru_cache(maxsize=16384)
def _fleet(cutters: tuple[str, ...]) -> bytes:
    return _packed(*(min((DISTANCE[to][space] for space in cutters), default=FAR) for to in SPACES))


@lru_cache(maxsize=16384)
def _goods(
    hold: Tiles,
    warehouse: Tiles,
    markets: tuple[tuple[str, int], ...],
    tax_paid: bool,
    contract: tuple[str, str] | None,
) -> bytes:
    captain = Captain(None, (), hold, warehouse, dict(markets), tax_paid, contract)
    # The open markets get the tokens that suit the catch so far, so a token that is expected changes little.
    caught = hold + warehouse + (contract or ())
    ranked = sorted((fish for fish in SPECIES if fish not in captain.markets), key=caught.count)
    intended = captain.markets | dict(zip(ranked, open_tokens(captain.markets), strict=True))
    books, prices = ledger(replace(captain, markets=intended)), ledger(captain).prices
    return _packed(
        *map(hold.count, KINDS),
        *map(warehouse.count, KINDS),
        *(intended.get(kind, -1) for kind in KINDS),
        *(kind in ranked for kind in KINDS),
        *(kind in (contract or ()) for kind in KINDS),
        *(GRAIN * prices[kind] for kind in KINDS),
        *(GRAIN * books.prices[kind] for kind in KINDS),
        *(GRAIN * points for points in (books.banked, books.promised, books.tax_relief)),
        tally(captain).total,
        tax_paid,
        captain.tokens_played,
    )


@lru_cache(maxsize=32768)
def _time(captains: int, round_: int, active: int, actions_left: int, time_tiles: int, bag: int) -> bytes:
    season = Season(
        (Captain(),) * captains,
        False,
        False,
        {},
        {},
        ("",) * bag,
        "actions",
        round_,
        active,
        actions_left,
        time_tiles,
    )
    chances = (time_left(season, seat) for seat in range(captains))
    horizons = (GRAIN * GRAIN * chance[actions] for chance in chances for actions in HORIZONS)
    return _packed(round_, active, actions_left, time_tiles, bag, *horizons)


def _counted(seasons: Sequence[Season]) -> Array:
    """Neighbours in a batch share most of their parts, and a shared part is counted once."""
    parts: list[bytes] = []
    captains: dict[int, bytes] = {}
    sea = bag = demand = None
    for season in seasons:
        moment = season.round, season.active, season.actions_left, season.time_tiles, len(season.bag)
        if season.sea is not sea:
            sea, in_sea = season.sea, b"".join(map(_tiles, _in_sea(season.sea)))
        if season.bag is not bag:
            bag, in_bag = season.bag, _packed(*map(season.bag.count, KINDS))
        if season.demand is not demand:
            demand, wanted = season.demand, b"".join(map(_tiles, _in_harbours(season.demand)))
        parts += RULES[season.shifting_demand][season.contracts], _time(len(season.captains), *moment)
        parts += in_sea, in_bag, wanted
        for captain in season.captains:
            if (counted := captains.get(id(captain))) is None:
                markets = tuple(captain.markets.items())
                goods = _goods(captain.hold, captain.warehouse, markets, captain.tax_paid, captain.contract)
                counted = captains[id(captain)] = _fleet(captain.cutters) + goods
            parts.append(counted)
    return np.frombuffer(b"".join(parts), np.int16).reshape(len(seasons), -1)


def features(seasons: Sequence[Season], seats: Sequence[int] | None = None) -> Features:
    """For every seat, or for one seat of each season. The seasons have one number of captains."""
    count, captain_count, kinds, seas = len(seasons), len(seasons[0].captains), len(KINDS), len(SEA)
    sizes = 7, captain_count * len(HORIZONS), seas * kinds, kinds, len(HARBOURS) * kinds
    moment, horizons, sea, bag, demand, captains = np.split(_counted(seasons), np.cumsum(sizes), 1)
    shifting, contracts, round_, active, actions_left, time_tiles, in_bag = moment.T[..., None]
    sea = sea.reshape(count, seas, kinds).astype(np.float32)
    demand = demand.reshape(count, len(HARBOURS), kinds).astype(np.float32)
    captains = captains.reshape(count, captain_count, -1)
    everyone = np.broadcast_to(np.arange(captain_count), (count, captain_count))
    viewers = everyone if seats is None else np.array(seats)[:, None]
    each = np.arange(count)[:, None]

    own = captains[each, viewers]
    to_sea, to_harbour = own[..., :seas], own[..., seas : len(SPACES)]
    goods = own[..., len(SPACES) :].astype(np.float32)
    hold, stored, token, is_open, promised_kind, price, intended = np.split(goods[..., : 7 * kinds], 7, -1)
    banked, promised, relief, total, tax_paid, tokens_played = np.moveaxis(goods[..., 7 * kinds :], -1, 0)
    price, intended = price / GRAIN, intended / GRAIN

    # The tiles by how far they are, and whether a rival is as near.
    near = captains[..., :seas] <= 1
    rivals_near = (near.sum(1, dtype=np.int8)[:, None] > (to_sea <= 1)).astype(np.float32)
    occupied = (captains[..., :seas] == 0).sum(1, dtype=np.int8)[:, None]
    rivals_on = occupied > (to_sea == 0)
    closeness = CLOSENESS[to_sea]
    masks = np.empty((*viewers.shape, 6, seas), np.float32)
    for sailings in range(4):
        masks[:, :, sailings] = to_sea == sailings
    masks[:, :, 4] = masks[:, :, 0] * rivals_on
    masks[:, :, 5] = (to_sea <= 1) * rivals_near
    in_reach = (masks.reshape(count, -1, seas) @ sea).reshape(*viewers.shape, 6, kinds)
    empty = (sea @ np.ones(kinds, np.float32) == 0) * DEPTHS
    gaps = np.stack([empty, empty * (occupied[:, 0] == 0)], -1)
    gaps_in_reach = (masks.reshape(count, -1, seas) @ gaps).reshape(*viewers.shape, 6, 2)[:, :, :3]

    # The clock. Gaps in the sea are as good as drawn, and sooner if no cutter is on them.
    to_come = WINTER - time_tiles
    draws = (in_bag + 1.0) * to_come / (to_come + 1)
    all_gaps = gaps.sum(1)
    clock = side_by_side(
        (count, 1),
        np.equal(captain_count, np.arange(3, 6))[None, None] * (to_come > 0)[..., None],
        (time_tiles == np.arange(1, WINTER + 1))[:, None],
        draws / (8 * captain_count),
        np.sqrt(draws) / 4,
        (all_gaps * (to_come > 0) / (8 * captain_count))[:, None],
        (to_come == 0) * (captain_count - 1 - active + actions_left / 3) / 2,
        (to_come == 0) & (active == captain_count - 1),
        contracts,
        shifting,
    )
    certain = np.where(viewers == active, actions_left, 3 * (viewers > active))
    playing = (to_come > 0) | (certain > 0)
    horizons = horizons.reshape(count, captain_count, -1)[each, viewers] / GRAIN**2

    # The harbours, and what each kind of tile is worth on the way to them.
    to_buyer = np.full((*viewers.shape, kinds), FAR, np.float32)
    for harbour in range(len(HARBOURS)):
        far = to_harbour[..., harbour, None] + FAR * (1 - demand[:, None, harbour])
        np.minimum(to_buyer, far, out=to_buyer)
    to_buyer[..., -1] = 0
    gain = price * (1 - to_buyer / 8)
    by_harbour = demand.transpose(0, 2, 1)
    cargo, cargo_size = (hold * price) @ by_harbour, hold @ by_harbour
    nearby = (sea.transpose(0, 2, 1) @ HINTERLAND) * by_harbour
    on_the_way = (closeness[:, :, None] * gain[..., None] * sea.transpose(0, 2, 1)[:, None]).reshape(-1, seas)
    for_sale = (on_the_way @ HINTERLAND).reshape(*viewers.shape, kinds, -1) * by_harbour[:, None]
    worth_in_space = gain @ sea.transpose(0, 2, 1)

    # The warehouse is shown only as far as it bears on what is to come. Or the network takes it for a clock.
    is_amber = np.arange(kinds) == kinds - 1
    unpriced = stored * is_open + np.minimum(stored, 4) * is_amber * contracts[..., None]
    by_kind = np.stack(
        [
            price / 2,
            intended / 2,
            is_open,
            unpriced / 3,
            np.minimum(stored, 2) * (1 - tax_paid[..., None]) / 2,
            hold / 2,
            promised_kind,
            promised_kind * np.maximum(2 - stored, 0),
            promised_kind * np.maximum(2 - stored - hold, 0),
            to_buyer / 3,
            to_buyer == 0,
            hold * gain / 4,
            np.broadcast_to(bag[:, None] / (in_bag[..., None] + 1.0) * 3, price.shape),
            *np.moveaxis(in_reach / 2, 2, 0),
            *np.moveaxis(in_reach[:, :, :3] * gain[:, :, None] / 4, 2, 0),
        ],
        -1,
        dtype=np.float32,
    )
    # The species differ only in name, so they go in the order of their tokens.
    order = np.argsort(token)
    by_kind = by_kind[each[..., None], np.arange(viewers.shape[1])[:, None], order]

    held = hold @ np.ones(kinds, np.float32)
    inputs = side_by_side(
        viewers.shape,
        clock,
        np.maximum(round_ - 20, 0) / 8,
        round_ == 0,
        round_ == 1,
        shifting * (time_tiles < 2),
        shifting * (time_tiles < 4),
        (viewers == active)[..., None] & (actions_left[..., None] == np.arange(4)),
        certain / 3,
        (viewers - active) % captain_count / 4,
        viewers / (captain_count - 1),
        horizons,
        by_kind,
        held[..., None] > np.arange(HOLD_SIZE),
        is_open @ np.ones(kinds, np.float32) / 2,
        tax_paid,
        tokens_played < np.minimum(time_tiles, WINTER - 1),
        promised / GRAIN / 4,
        relief / GRAIN,
        gaps_in_reach / 2,
        all_gaps[:, None] / 4,
        CLOSENESS[to_harbour],
        cargo * CLOSENESS[to_harbour] / 4,
        cargo_size / 3,
        price @ by_harbour / 4,
        price @ nearby / 8,
        np.ones(kinds, np.float32) @ for_sale / 4,
        np.stack([(cargo * (to_harbour <= sailings)).max(-1) for sailings in range(4)], -1) / 4,
        own[..., : len(SPACES)] == 0,
        worth_in_space * closeness / 3,
    )
    afloat = AFLOAT * (hold * intended * (1 - to_buyer / 8)) @ np.ones(kinds, np.float32) * horizons[..., 1]
    points = (banked + promised * horizons[..., 3]) / GRAIN + afloat + ACTION * certain
    points = np.where(playing, points, total).astype(np.float32)
    return Features(inputs, points, playing.astype(np.float32), clock[:, 0])
