"""The rules as players read them."""

from events.refusal import N_
from viewer.games.presenter import house_rule, rule

RULES = {
    "MB-1": rule(
        N_("Fleets"),
        N_("You get five cutters each with three captains, four each with four, and three each with five."),
        N_(
            "You also have a hold with room for five fish, a warehouse with no limit, a market for each kind "
            "of fish, and five company tokens: four with a number, and the safe."
        ),
        house_rule(N_("The numbers are ×0, ×1, ×2 and ×3.")),
        N_("The captain in the first seat starts, and then you take turns in seat order."),
    ),
    "MB-2": rule(
        N_("The sea"),
        N_(
            "The 68 fish and amber tiles are shuffled and laid face up on the sea: one on each shallow "
            "space, two on each deep one."
        ),
        house_rule(
            N_("We drew the map ourselves, and chose the mix of tiles: 14 of each fish, and 12 amber.")
        ),
    ),
    "MB-3": rule(
        N_("The bag"), N_("The tiles that are left over are shuffled into the bag with six time tiles.")
    ),
    "MB-4": rule(
        N_("Demand"),
        N_("Eight demand tokens are dealt to the harbours, to show which fish each one buys."),
        house_rule(N_("There are two for each kind of fish.")),
        N_("If a harbour gets the same fish twice, all the tokens are dealt again."),
    ),
    "MB-5": rule(
        N_("Home harbour"),
        N_(
            "Take turns to put your first cutter in a harbour. You may choose the same harbour as "
            "someone else."
        ),
    ),
    "MB-6": rule(
        N_("Launch"),
        N_(
            "In round 1 you put out the rest of your cutters, one by one, on the sea next to your home "
            "harbour."
        ),
        house_rule(
            N_("Once you have a cutter on all of those spaces, you may use any sea space next to your fleet.")
        ),
        house_rule(N_("You do nothing else in that turn.")),
    ),
    "MB-7": rule(
        N_("Three actions"),
        N_(
            "From round 2, you have three actions on your turn. For each one, you choose to sail, fish "
            "or unload."
        ),
        N_("You may end your turn before you have used them all."),
    ),
    "MB-8": rule(
        N_("Sail"),
        N_(
            "Move one of your cutters to another space, at sea or in a harbour. You can go as far as "
            "you like, but afterwards all your cutters must be connected in one group."
        ),
    ),
    "MB-9": rule(
        N_("Sharing a space"),
        N_("Other captains' cutters are never in your way."),
        house_rule(N_("You cannot have two of your own cutters on the same space.")),
    ),
    "MB-10": rule(
        N_("Catch"),
        N_(
            "Take a tile that lies on the same space as one of your cutters. A fish goes into your hold, "
            "for all to see. Amber goes straight to your warehouse, face down."
        ),
    ),
    "MB-11": rule(
        N_("Overboard"),
        N_(
            "If your hold is full when you catch a fish, choose a fish from the hold to throw "
            "overboard. That does not use up an action."
        ),
        house_rule(N_("The fish is out of the game.")),
    ),
    "MB-12": rule(
        N_("Unload"),
        N_(
            "If you have a cutter in a harbour, you can unload for one action. All the fish that the "
            "harbour buys go from your hold to your warehouse."
        ),
        house_rule(
            N_(
                "You must have at least one fish that the harbour buys. In your warehouse, the fish lie "
                "face down."
            )
        ),
    ),
    "MB-13": rule(
        N_("Refill"),
        N_("After every turn, sea spaces with neither tiles nor cutters get new tiles from the bag."),
        house_rule(
            N_(
                "They are filled a tile at a time, row by row from the north-west: one in shallow water, two "
                "in deep. Once the bag is empty, spaces stay as they are."
            )
        ),
    ),
    "MB-14": rule(
        N_("Time tiles"),
        N_(
            "When one of the first five time tiles comes out of the bag, the refill stops and you each "
            "play a company token. Then the refill is finished, and the next turn begins."
        ),
        house_rule(N_("Everyone chooses at the same time.")),
    ),
    "MB-15": rule(
        N_("Markets"),
        N_(
            "Put a numbered token on one of your empty markets. It says how many points you get for "
            "each fish of that kind. Your rivals see where it lies, but not its number."
        ),
    ),
    "MB-16": rule(
        N_("The safe"),
        N_("When you play the safe you pay the tax: two fish, or two amber. They are out of the game."),
        house_rule(
            N_("Any two fish will do, from the hold or the warehouse, and everyone sees what you pay.")
        ),
        house_rule(
            N_(
                "If you cannot pay, you must keep the safe until it is your last token. If you still cannot "
                "pay then, you give up all the fish and amber you have. If you have none, you pay nothing."
            )
        ),
    ),
    "MB-17": rule(
        N_("Winter"),
        N_(
            "The sixth time tile brings winter. You finish the round as usual. After the last captain’s "
            "turn the sea is refilled, and the game is over."
        ),
    ),
    "MB-18": rule(
        N_("Long season"),
        house_rule(
            N_(
                "No game goes beyond round 30. When that round is over, any time tiles left in the bag come "
                "out one after another, with their usual effect."
            )
        ),
    ),
    "MB-19": rule(
        N_("The final count"),
        N_(
            "Tokens and warehouses are turned face up. A fish in your warehouse is worth the number on your "
            "market for it, and amber is worth 1. Fish still in the hold count for nothing."
        ),
        N_("The captain with the most points wins."),
        house_rule(N_("Captains who tie share the win.")),
    ),
    "MB-20": rule(
        N_("Shifting demand"),
        N_("The harbours change their minds during the game."),
        house_rule(
            N_(
                "After you have all played a token for the second time tile, the harbours’ demand tokens "
                "are dealt again. The same happens after the fourth."
            )
        ),
    ),
    "MB-21": rule(
        N_("Contracts"),
        N_("You each get a contract to fill."),
        house_rule(
            N_(
                "Your contract is secret and shows two kinds of fish. Nobody else has the same one. If you "
                "have two of each in your warehouse at the end, you get 6 more points."
            )
        ),
        house_rule(
            N_(
                "If you are short of fish and have enough amber, each piece stands in for one fish. Amber "
                "that you use this way does not score its own point."
            )
        ),
    ),
}
