"""The rules as players read them. House clauses settle what published descriptions leave open."""

from functools import cache

from events.blackrock_city import BLACKROCK_CITY
from events.refusal import N_
from events.table.commands import Move, Start
from events.table.history import History
from viewer.games.presenter import house_rule, rule
from viewer.games.scene import Scene

RULES = {
    "BC-1": rule(
        N_("The ring"),
        N_(
            "Twelve towns form a circle, front side up. Blackrock City is at the top and the rest are "
            "shuffled. You may always look at both sides of a town."
        ),
        N_(
            "The stagecoach starts with 10 silver and the jail with 8 prisoners. There is no end to the gold."
        ),
        house_rule(N_("We made up the towns’ names and rewards, and the number of prisoners.")),
    ),
    "BC-2": rule(
        N_("The gangs"),
        N_(
            "Your gang is a leader and eight healthy bandits. You also get two clocks, and a "
            "screen that hides your loot until the game is over."
        ),
        N_(
            "The gang in the first seat begins. Its leader starts in Blackrock City, and so does the "
            "sheriff. There is only ever one leader on the ring: after each round, it is the winner’s."
        ),
        house_rule(N_("Two of the eight bandits are crossed.")),
    ),
    "BC-3": rule(
        N_("Whose turn it is"),
        N_(
            "Whoever won the last round begins. On your turn you bid, postpone or pass. Once you have "
            "bid or passed, you get no more turns in that round. Play goes round the table until "
            "everyone has bid or passed."
        ),
        house_rule(N_("If you cannot bid, you pass automatically, even if you had postponed.")),
    ),
    "BC-4": rule(
        N_("Bidding"),
        N_(
            "Send at least one of your bandits from home to the middle. Healthy, wounded and "
            "crossed bandits all count as one. Your bid can be above or below the others, but "
            "never the same size as one already made in this round."
        ),
    ),
    "BC-5": rule(
        N_("Postponing"),
        N_(
            "Once in each round you may wait and see what the others do. When it is your turn again, "
            "you have to bid. If everyone else has bid or passed, that is straight away."
        ),
    ),
    "BC-6": rule(
        N_("Passing"),
        N_("Passing takes you out of the round and spares your bandits."),
        house_rule(N_("You may pass even if you have plenty of healthy bandits. You need no reason.")),
    ),
    "BC-7": rule(
        N_("The sheriff"),
        N_(
            "When you bid, the sheriff rides clockwise: one town for each bandit in your bid that is "
            "not crossed. If his ride ends where the leader stands, that leader’s gang takes a hit, "
            "even if the gang is yours."
        ),
    ),
    "BC-8": rule(
        N_("Taking a hit"),
        N_(
            "One of your healthy bandits at home is wounded. If none at home is healthy, a "
            "wounded one dies instead."
        ),
        house_rule(
            N_(
                "Bandits that you have bid are safe from hits. At home, uncrossed bandits are hit before "
                "crossed ones. If you have nobody at home, nothing happens."
            )
        ),
    ),
    "BC-9": rule(
        N_("The ride"),
        N_(
            "The highest bid wins the round. If you win, your leader takes the place of the one on the "
            "ring and rides clockwise. Take the lowest bid away from the highest: that is how many "
            "towns you ride."
        ),
        house_rule(
            N_(
                "If only you bid, you ride one town for each bandit in your bid, and you get nothing from a "
                "town that is already back side up. Without this rule, it would be too easy to win by "
                "waiting until the others run out of bandits."
            )
        ),
    ),
    "BC-10": rule(
        N_("Wounds"),
        N_(
            "The bandits you bid go home, whether you won or not. Those that left healthy come back "
            "wounded, and those that left wounded die."
        ),
        house_rule(
            N_(
                "This happens before the robbery, so healing and ambushes also reach the bandits that "
                "have just come home."
            )
        ),
    ),
    "BC-11": rule(
        N_("The robbery"),
        N_(
            "If you won, you take what the town shows, and the town is left back side up. But if the "
            "sheriff is in that town, you get nothing."
        ),
        house_rule(
            N_(
                "A town that the sheriff protects is not turned over. A town that has been turned "
                "stays that way, and its back can be robbed again and again."
            )
        ),
        N_("Gold goes behind your screen. Prisoners join your gang for as long as the jail has any."),
        house_rule(N_("Freed prisoners are wounded and not crossed.")),
        house_rule(
            N_(
                "Healing makes as many of your wounded healthy as the town shows, crossed bandits first. In "
                "an ambush, every gang but yours takes a hit."
            )
        ),
    ),
    "BC-12": rule(
        N_("The stagecoach"),
        N_("If your bid is the second highest, you take one silver from the stagecoach, unless it is empty."),
    ),
    "BC-13": rule(
        N_("Turning the hourglass"),
        N_(
            "While another gang is deciding, you may spend a clock to turn the hourglass on it. That "
            "gang then has %(length)s to bid, postpone or pass. Any of the three stops the hourglass."
        ),
        house_rule(
            N_(
                "The hourglass can be turned only once in a turn. You may turn it even if you have passed "
                "or have no bandits left. Your table can choose a different time, or play without the "
                "hourglass."
            )
        ),
    ),
    "BC-14": rule(
        N_("When the sand runs out"),
        N_("If you are too slow, you lose one bandit for good."),
        house_rule(
            N_(
                "You lose a wounded bandit if you have one at home, and otherwise a healthy one. Either "
                "way, an uncrossed one goes first. Then you carry on with your turn."
            )
        ),
    ),
    "BC-15": rule(
        N_("The end"),
        N_(
            "The game is over when no gang has any bandits left at the end of a round, or when all "
            "gangs pass in the same round. That round still counts as a round."
        ),
    ),
    "BC-16": rule(
        N_("Who wins"),
        N_(
            "Add up your gold and silver. Whoever has the most wins. If you tie, the one with more gold "
            "wins. If you still tie, the one who attacked a town last wins."
        ),
        house_rule(
            N_(
                "Each round you win counts as an attack, even if the sheriff stopped you. If you tie and "
                "none of you has ever attacked, you share the win."
            )
        ),
    ),
}


# The round that the rules page works through, played by the engine so that its pictures are true.
NAMES = ("Ann", "Bo", "Cy")
BIDS = ({"healthy": 2}, {"healthy": 3, "healthy_crossed": 2})
PICKS = ("healthy-0", "healthy-1", "healthy-2")


@cache
def _history() -> History:
    game = BLACKROCK_CITY
    history = History.begin("example", "0" * 64, game, len(NAMES), game.options.load({}), now=0)
    history = history.after(Start(NAMES, (None,) * len(NAMES)), now=0)
    for seat, bid in enumerate(BIDS):
        move = {"type": "bid", "healthy": 0, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}
        history = history.after(Move(seat, move | bid), now=0)
    return history


def example() -> Scene:
    """The last gang has picked its bid."""
    return Scene.of(_history(), len(BIDS), NAMES, playable=True, picks=PICKS, prefix="example")
