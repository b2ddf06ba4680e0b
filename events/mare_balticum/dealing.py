"""Everything that is shuffled: the sea, the bag, demand and contracts (MB-2 to MB-4, MB-21)."""

from itertools import count, islice

from msgspec.structs import replace

from events.chance import Chance
from events.game import Draft
from events.mare_balticum.chart import CONTRACTS, GOODS, HARBOURS, SEA, SPECIES, TIME, WINTER
from events.mare_balticum.facts import BagShuffled, ContractDealt, DemandDealt, SeaStocked, TurnBegan
from events.mare_balticum.reducer import evolve
from events.mare_balticum.state import Season


def set_up(season: Season, chance: Chance) -> Draft[Season]:
    draft = Draft(season, evolve)
    goods = iter(chance.shuffle("goods", [good for good, number in GOODS.items() for _ in range(number)]))
    draft.add(SeaStocked({space.id: tuple(sorted(islice(goods, space.depth))) for space in SEA.values()}))
    draft.add(BagShuffled(chance.shuffle("bag", [*goods, *[TIME] * WINTER])))
    draft.add(deal_demand(0, chance))
    if season.contracts:
        for seat, contract in enumerate(chance.shuffle("contracts", CONTRACTS)[: len(season.captains)]):
            draft.add(ContractDealt(seat, contract))
    draft.add(TurnBegan(captain=0, round=0))
    return draft


def deal_demand(deal: int, chance: Chance) -> DemandDealt:
    attempts = count()
    while True:
        tokens = iter(chance.shuffle(f"demand:{deal}:{next(attempts)}", sorted(SPECIES * 2)))
        demand = {port.id: tuple(sorted(islice(tokens, port.demand_slots))) for port in HARBOURS.values()}
        if all(len(set(wanted)) == len(wanted) for wanted in demand.values()):
            return DemandDealt(deal, demand)


def to_branch(season: Season) -> Season:
    return replace(season, bag=tuple(sorted(season.bag)))


def resume(season: Season, chance: Chance) -> Draft[Season]:
    draft = Draft(season, evolve)
    draft.add(BagShuffled(chance.shuffle("bag", season.bag)))
    return draft
