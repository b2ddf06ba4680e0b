"""The Mare Balticum sample: how it is played, and what its notes teach."""

from collections import Counter
from itertools import permutations

from events.mare_balticum.chart import AMBER, NEIGHBOURS, SEA, SPACES, SPECIES, TOKEN_VALUES, WINTER
from events.mare_balticum.scoring import tally
from tests.samples.stage import NAMES, Stage, counted, listed

SEED = 1


def play_game(ctx):
    return Stage(ctx, "mare-balticum", ("strong",) * 3, SEED).play()


def place(space):
    return SPACES[space].name


def goods(tiles):
    return listed([f"{number} {kind}" for kind, number in sorted(Counter(tiles).items())])


def each(steps, kind):
    return ((step, fact) for step in steps if (fact := step.fact(kind)))


def the_home_harbour(steps):
    for step, chosen in each(steps, "HarbourChosen"):
        harbour, season = chosen["harbour"], step.after
        wanted = season.demand[harbour]
        near = {
            space: [t for t in season.sea[space] if t in wanted]
            for space in sorted(NEIGHBOURS[harbour] & SEA.keys())
        }
        if catch := [tile for tiles in near.values() for tile in tiles]:
            text = (
                f"A fish scores only once it is unloaded, and a harbour takes only what it demands. "
                f"{place(harbour)} wants {listed(wanted)}, and the spaces that touch it hold {goods(catch)} "
                "(ringed): a first cargo with no sailing."
            )
            yield len(catch), step, {"text": text, "rings": [space for space in near if near[space]]}


def amber(steps):
    for step, caught in each(steps, "TileFished"):
        if caught["tile"] == AMBER:
            text = (
                "Amber goes straight to the warehouse. It needs no room in the hold, no harbour and no "
                "market, and scores 1. A fish can score 3, but it takes an unloading as well, and may score "
                "0."
            )
            yield 0, step, {"text": text, "rings": [caught["space"]]}


def a_long_sail(steps):
    for step, sailed in each(steps, "CutterSailed"):
        start, end = SPACES[sailed["origin"]], SPACES[sailed["to"]]
        rows = abs(start.row - end.row)
        distance = rows + max(0, abs(start.col - end.col) - rows) // 2
        text = (
            f"{counted(distance, 'space')} in one action, from {start.name} to {end.name}. Distance is free "
            "as long as the fleet stays in one piece, so a fleet travels by sending its last cutter to the "
            "front."
        )
        yield distance, step, {"text": text, "arrows": [(start.id, end.id)]}


def a_full_unloading(steps):
    for step, unloaded in each(steps, "HoldUnloaded"):
        fish, markets = unloaded["fish"], steps[-1].after.captains[step.first.seat].markets
        text = (
            f"{step.name} lands {goods(fish)} in {place(unloaded['harbour'])}. Unloading is one action "
            "however many fish it moves, so it pays to fill the hold with what one harbour wants before "
            "calling there."
        )
        points = sum(markets.get(kind, 0) for kind in fish)
        yield (len(fish), points), step, {"text": text, "mark": "!", "rings": [unloaded["harbour"]]}


def the_first_time_tile(steps):
    for step, drawn in each(steps, "TimeTileDrawn"):
        if drawn["number"] == 1 and drawn["space"]:
            text = (
                f"{place(drawn['space'])} was left with no tile and no cutter, so it is refilled, and the "
                "bag gives the first time tile. Now everyone must play a token.\nThe captains set the pace: "
                "an empty space with a cutter on it is not refilled, and draws no time tile."
            )
            yield 0, step, {"text": text, "rings": [drawn["space"]]}


def tokens(steps, value):
    """Each token of that number, with how many of its fish were stored then and at the end."""
    for step, token in each(steps, "TokenPlaced"):
        if token["value"] == value:
            then, finally_ = (s.after.captains[token["captain"]].warehouse for s in (step, steps[-1]))
            yield step, token["market"], then.count(token["market"]), finally_.count(token["market"])


def spending_the_zero(steps):
    for step, market, then, in_the_end in tokens(steps, 0):
        if then == 0:
            text = (
                f"{step.name} has no {market} in its warehouse, and puts ×0 there. Spending the worst token "
                "early keeps the good ones until the catch is known. Its rivals see the market, but not the "
                "number: look through their eyes."
            )
            yield (-step.after.time_tiles, -in_the_end), step, {"text": text}


def placing_the_three(steps):
    for step, market, then, in_the_end in tokens(steps, 3):
        text = (
            f"{step.name} puts ×3 on {market}, with {then or 'none'} in its warehouse. It ends the game with "
            f"{in_the_end}, so this one token is worth {3 * in_the_end} points."
        )
        yield in_the_end, step, {"text": text, "mark": "!"}


def the_tax(steps):
    for step, paid in each(steps, "TaxPaid"):
        if len(paid["hold"]) == 2:
            text = (
                f"The safe costs two fish or two amber. {step.name} pays with {goods(paid['hold'])} from the "
                "hold, where a fish is worth nothing until it is unloaded, and its warehouse loses nothing."
            )
            yield 0, step, {"text": text}


def winter(steps):
    for step in steps:
        if step.after.time_tiles == WINTER > (step.before.time_tiles if step.before else 0):
            aboard = sum(len(captain.hold) for captain in step.after.captains)
            rest = NAMES[step.before.active + 1 :]
            who = f"only {listed(rest)}" if rest else "nobody"
            text = (
                f"The sixth time tile is winter: {who} will have another turn. "
                "A fish that is still in a hold at the end scores nothing, and the fleets have "
                f"{aboard or 'none'} aboard. From the fifth time tile on, any turn may be your last, so "
                "unload early."
            )
            yield 0, step, {"text": text}


def the_count(steps):
    captains, result = steps[-1].after.captains, steps[-1].fact("GameEnded")["result"]
    lines = []
    for name, captain in zip(NAMES, captains, strict=True):
        stock = [captain.warehouse.count(kind) for kind in SPECIES]
        best = max(sum(map(int.__mul__, stock, values)) for values in permutations(TOKEN_VALUES))
        got = sum(tally(captain).fish.values())
        hindsight = (
            "no other placing of its tokens gives more"
            if got == best
            else f"the best placing of its tokens gives {best}"
        )
        lines.append(f"{name}: {got} points from {sum(stock)} fish; {hindsight}.")
    winners = listed([NAMES[seat] for seat in result["winners"]])
    text = "\n".join(
        [
            f"The game goes to {winners}. The markets, in hindsight:",
            *lines,
            "Fish for fish, one or two species in bulk beat a few of each.",
        ]
    )
    yield 0, steps[-1], {"text": text}


LESSONS = (
    the_home_harbour,
    amber,
    a_long_sail,
    a_full_unloading,
    the_first_time_tile,
    spending_the_zero,
    placing_the_three,
    the_tax,
    winter,
    the_count,
)
