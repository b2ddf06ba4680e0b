"""The rules as players read them."""

from events.refusal import N_
from viewer.games.presenter import Clause, Rule


def _rule(title: str, *clauses: str | Clause) -> Rule:
    return Rule(title, [Clause(clause) if isinstance(clause, str) else clause for clause in clauses])


def _house(text: str) -> Clause:
    return Clause(text, house=True)


RULES = {
    "MB-1": _rule(
        N_("Fleets"),
        N_("Three captains get five cutters each, four get four, and five get three."),
        N_(
            "You also have a hold with room for five fish, a warehouse with no limit, a market for each kind "
            "of fish, and five company tokens: four with a number, and the safe."
        ),
        _house(N_("The numbers are ×0, ×1, ×2 and ×3.")),
        N_("The first seat starts, and turns follow the order of the seats."),
    ),
    "MB-2": _rule(
        N_("The sea"),
        N_("The 68 goods are shuffled. Shallow water gets one of them, face up, and deep water gets two."),
        _house(N_("The map is this project's own. So is the mix: 14 of each fish, and 12 amber.")),
    ),
    "MB-3": _rule(N_("The bag"), N_("The rest of the goods are shuffled into the bag with six time tiles.")),
    "MB-4": _rule(
        N_("Demand"),
        N_("Eight demand tokens are dealt to the harbours, to show which fish each one buys."),
        _house(N_("There are two for each kind of fish.")),
        N_("If a harbour gets the same fish twice, all are dealt again."),
    ),
    "MB-5": _rule(
        N_("Home harbour"),
        N_("One after another, the captains put a first cutter in a harbour. Several may choose the same."),
    ),
    "MB-6": _rule(
        N_("Launch"),
        N_(
            "In round 1 you put out the rest of your cutters, one by one, on the sea next to your home "
            "harbour."
        ),
        _house(N_("When you have a cutter on each such space, go on with any sea space next to your fleet.")),
        _house(N_("You do nothing else in that turn.")),
    ),
    "MB-7": _rule(
        N_("Three actions"),
        N_("From round 2, a turn is three actions. Each is to sail, to fish or to unload, as you please."),
        N_("You may end your turn before you have used them all."),
    ),
    "MB-8": _rule(
        N_("Sail"),
        N_(
            "Move one of your cutters to another space, at sea or in a harbour. Distance does not matter, "
            "but afterwards all your cutters must hang together in one group."
        ),
    ),
    "MB-9": _rule(
        N_("Sharing a space"),
        N_("Other captains' cutters are never in your way."),
        _house(N_("Two of your own cannot be on the same space.")),
    ),
    "MB-10": _rule(
        N_("Catch"),
        N_(
            "Take a tile that lies on the same space as one of your cutters. A fish goes into your hold, "
            "for all to see. Amber goes straight to your warehouse, face down."
        ),
    ),
    "MB-11": _rule(
        N_("Overboard"),
        N_(
            "If your hold is full when you catch a fish, choose one in it to throw out. That is not an "
            "action."
        ),
        _house(N_("The fish is out of the game.")),
    ),
    "MB-12": _rule(
        N_("Unload"),
        N_(
            "If you have a cutter in a harbour, one action moves all the fish that it buys from your hold "
            "to your warehouse."
        ),
        _house(N_("You need at least one such fish. In the warehouse they lie face down.")),
    ),
    "MB-13": _rule(
        N_("Refill"),
        N_("After every turn, sea spaces with neither tiles nor cutters get new tiles from the bag."),
        _house(
            N_(
                "They are filled a tile at a time, row by row from the north-west: one in shallow water, two "
                "in deep. Once the bag is empty, spaces stay as they are."
            )
        ),
    ),
    "MB-14": _rule(
        N_("Time tiles"),
        N_(
            "Each of the first five time tiles to come out of the bag stops the refill, and every captain "
            "plays a company token. The refill is then finished before the next turn begins."
        ),
        _house(N_("Everyone chooses at the same time.")),
    ),
    "MB-15": _rule(
        N_("Markets"),
        N_(
            "Put a numbered token on one of your markets that has none. It sets your price for that fish. "
            "Your rivals see where it lies, but not its number."
        ),
    ),
    "MB-16": _rule(
        N_("The safe"),
        N_("When you play the safe you pay the tax: two fish, or two amber. They are out of the game."),
        _house(N_("Any two fish will do, from the hold or the warehouse, and everyone sees what you pay.")),
        _house(
            N_(
                "If you cannot pay, the safe has to wait until it is your last token. It then costs whatever "
                "fish and amber you have, even if that is nothing."
            )
        ),
    ),
    "MB-17": _rule(
        N_("Winter"),
        N_(
            "The sixth time tile brings winter. The round is played out as usual, and the game ends with "
            "the refill after the last seat's turn."
        ),
    ),
    "MB-18": _rule(
        N_("Long season"),
        _house(
            N_(
                "No game goes beyond round 30. When that round is over, any time tiles left in the bag come "
                "out one after another, with their usual effect."
            )
        ),
    ),
    "MB-19": _rule(
        N_("The final count"),
        N_(
            "Tokens and warehouses are turned face up. A fish in your warehouse is worth the number on your "
            "market for it, and amber is worth 1. Fish still in the hold count for nothing."
        ),
        N_("The captain with the most points wins."),
        _house(N_("Captains who tie share the win.")),
    ),
    "MB-20": _rule(
        N_("Shifting demand"),
        N_("The harbours change their minds during the game."),
        _house(N_("All demand is dealt again after the tokens for the second and the fourth time tile.")),
    ),
    "MB-21": _rule(
        N_("Contracts"),
        N_("Each captain has a contract to fill."),
        _house(
            N_(
                "It is secret, and names two kinds of fish; no two contracts are alike. With two of each in "
                "your warehouse at the end, you get 6 more points."
            )
        ),
        _house(N_("Amber makes up for missing fish if you have enough, but then loses its own point.")),
    ),
}
