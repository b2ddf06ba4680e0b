"""Players to measure the bots against. They share no code with the bots."""

from events.blackrock_city import facts
from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.preview import preview, ring_from_view
from events.mare_balticum.chart import AMBER, HARBOURS, HOLD_SIZE, SPACES, SPECIES
from tests.support.games import random_move


def at_random(view, log, dice):
    """Picks the kind of move first, which plays far better than picking among all moves alike."""
    return random_move(view["legal"], dice)


def of_type(view, kind):
    return [move for move in view["legal"] if move["type"] == kind]


# Blackrock City


def size(bid):
    return sum(bid[kind] for kind in KINDS)


def accountant(view, log, dice):
    """Bids as late as it may, then takes the best return that the board's preview shows."""
    seat, ring = view["seat"], ring_from_view(view["state"], view["options"])
    undecided = [gang for gang in ring.gangs if gang.stance in ("waiting", "postponed") and gang.home.number]
    if len(undecided) > 1 and of_type(view, "postpone"):
        return {"type": "postpone"}
    alone = not any(gang.home.number or gang.bid for other, gang in enumerate(ring.gangs) if other != seat)

    def profit(move):
        if move["type"] == "pass":
            return 0
        bid = Bandits(*(move[kind] for kind in KINDS))
        total = -(0.3 if alone else 0.9) * bid.number - 0.05 * (bid.wounded + bid.wounded_crossed)
        ahead = preview(ring, seat, bid)
        for fact in ahead.at_once + ahead.resolution:
            if isinstance(fact, facts.TownRobbed):
                total += (fact.gold + 0.9 * fact.prisoners) * (1 if fact.gang == seat else -0.3)
            elif isinstance(fact, facts.SilverTaken) and fact.gang == seat:
                total += 1
            elif isinstance(fact, facts.GangHit) and fact.gang == seat:
                total -= 0.9
        return total + (0.5 if alone else 0) + 0.01 * dice.random()

    return max(of_type(view, "pass") + of_type(view, "bid"), key=profit)


def young_outlaw(view, log, dice):
    """A guess at a small child: one to three bandits, whichever come to hand."""
    bids = of_type(view, "bid")
    return dice.choice([bid for bid in bids if size(bid) <= 3] or bids)


def bid_one(view, log, dice):
    """One bandit, or the fewest that the rules allow."""
    return min(of_type(view, "bid"), key=lambda bid: (size(bid), bid["wounded"] + bid["wounded_crossed"]))


def bid_everything(view, log, dice):
    return max(of_type(view, "bid"), key=size)


def sit_out(view, log, dice):
    """Passes until the others are spent, or would end the game, and then robs what is left."""
    rivals = [gang for seat, gang in enumerate(view["state"]["gangs"]) if seat != view["seat"]]
    if any(gang["bid"] or (any(gang["home"].values()) and gang["stance"] != "passed") for gang in rivals):
        return {"type": "pass"}
    move = accountant(view, log, dice)
    return move if move["type"] == "bid" else bid_one(view, log, dice)


# Mare Balticum


def hexes(here, there):
    across, down = abs(SPACES[here].col - SPACES[there].col), abs(SPACES[here].row - SPACES[there].row)
    return down + max(0, across - down) // 2


def trader(view, log, dice, stay_home=False):
    """Fills the hold with the dearest fish at hand, then makes for the harbour that pays best."""
    state = view["state"]
    me, sea, demand = state["captains"][view["seat"]], state["sea"], state["demand"]
    if state["phase"] == "harbour":
        return dice.choice([move for move in view["legal"] if len(demand[move["harbour"]]) == 2])
    home = next(space for space in me["cutters"] if space in HARBOURS) if stay_home else None

    def fondness(fish):
        return me["warehouse"][fish] + me["hold"].count(fish) + (10 if home and fish in demand[home] else 0)

    spare = sorted({0, 1, 2, 3} - set(me["markets"].values()))
    intended = dict(
        zip(sorted((f for f in SPECIES if f not in me["markets"]), key=fondness), spare, strict=True)
    )
    price = {AMBER: 1, None: 0, **me["markets"], **intended}
    if state["phase"] == "company":
        return token(view, price, intended)
    if home:
        price |= {fish: 0 for fish in SPECIES if fish not in demand[home]}

    def best_tile(space):
        tiles = [tile for tile in sea.get(space, ()) if tile == AMBER or len(me["hold"]) < HOLD_SIZE]
        return max((price[tile] for tile in tiles), default=0)

    def cargo(harbour):
        return sum(price[fish] + 0.1 for fish in me["hold"] if fish in demand[harbour])

    def away(harbour):
        return min(hexes(harbour, space) for space in me["cutters"])

    if state["phase"] == "launch":
        return max(view["legal"], key=lambda move: best_tile(move["to"]))
    market = home or max(HARBOURS, key=lambda harbour: cargo(harbour) / (1 + away(harbour)))
    selling = cargo(market) and (len(me["hold"]) >= 4 or state["time_tiles"] >= 5)

    def appeal(move):
        if move["type"] == "unload":
            return 9 if selling else cargo(move["harbour"]) / 4
        if move["type"] == "fish":
            return price[move["tile"]] - price[move["discard"]] - 0.05
        if move["type"] == "sail" and move["from"] != home:
            closer = selling and hexes(move["to"], market) < away(market)
            gain = best_tile(move["to"]) - best_tile(move["from"])
            return 0.1 + 0.45 * gain + 1.5 * closer - 0.01 * hexes(move["to"], market)
        return 0 if move["type"] == "end_turn" else -9

    return max(view["legal"], key=lambda move: appeal(move) + 0.05 * dice.random())


def token(view, price, intended):
    """The lowest number first, and the tax when it is cheap or cannot wait."""

    def cost(move):
        return sum(price[tile] for tile in move["hold"] + move["warehouse"])

    tax = min(of_type(view, "pay_tax"), key=cost, default=None)
    if tax and (cost(tax) <= 1 or not intended):
        return tax
    market = min(intended, key=intended.get)
    return {"type": "place_token", "market": market, "value": intended[market]}


def young_captain(view, log, dice):
    """A guess at a small child: sells and fishes whenever it can, or else sails where it fancies."""
    state = view["state"]
    me = state["captains"][view["seat"]]
    buyers = [harbour for harbour, wanted in state["demand"].items() if set(wanted) & set(me["hold"])]
    catches = [move for move in of_type(view, "fish") if not move["discard"]]
    sailings = of_type(view, "sail")
    if len(me["hold"]) == HOLD_SIZE:
        sailings.sort(key=lambda move: min(hexes(move["to"], harbour) for harbour in buyers))
        fancied = sailings[:4]
    else:
        fancied = [move for move in sailings if move["to"] in buyers or state["sea"].get(move["to"])]
    return dice.choice(of_type(view, "unload") or catches or fancied or view["legal"])


def one_harbour(view, log, dice):
    """Keeps a cutter at home, and fishes only for amber and what that harbour buys."""
    return trader(view, log, dice, stay_home=True)
