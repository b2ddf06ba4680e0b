"""The rules as players read them. House clauses settle what published descriptions leave open."""

from functools import cache

from events.blackrock_city import BLACKROCK_CITY
from events.refusal import N_
from events.table.commands import Move, Start
from events.table.history import History
from viewer.games.presenter import Clause, Rule
from viewer.games.scene import Scene


def _rule(title: str, *clauses: str | Clause) -> Rule:
    return Rule(title, [Clause(clause) if isinstance(clause, str) else clause for clause in clauses])


def _house(text: str) -> Clause:
    return Clause(text, house=True)


RULES = {
    "BC-1": _rule(
        N_("The ring"),
        N_(
            "Twelve towns form a circle, front side up. Blackrock City is at the top and the rest "
            "are shuffled. Anyone may look at both sides of any town."
        ),
        N_(
            "The stagecoach starts with 10 silver and the jail with 8 prisoners. There is no end to the gold."
        ),
        _house(N_("The towns’ names and rewards, and the number of prisoners, are our own.")),
    ),
    "BC-2": _rule(
        N_("The gangs"),
        N_(
            "Your gang is a leader and eight healthy bandits. You also get two clocks, and a "
            "screen that hides your loot until the game is over."
        ),
        N_(
            "The first seat begins. Its leader starts in Blackrock City, and so does the sheriff. "
            "From then on, the only leader on the ring is that of the gang that won the last "
            "round."
        ),
        _house(N_("Two of the eight bandits are crossed.")),
    ),
    "BC-3": _rule(
        N_("Whose turn it is"),
        N_(
            "Whoever won the last round begins. On your turn you bid, postpone or pass. Play goes "
            "round the table, past those who have bid or passed, until everyone has."
        ),
        _house(
            N_("If there is no bid that you could make, you pass automatically, even if you had postponed.")
        ),
    ),
    "BC-4": _rule(
        N_("Bidding"),
        N_(
            "Send at least one of your bandits from home to the middle. Healthy, wounded and "
            "crossed bandits all count as one. Your bid can be above or below the others, but "
            "never the same size as one already made in this round."
        ),
    ),
    "BC-5": _rule(
        N_("Postponing"),
        N_(
            "Once in each round you may wait and see what the others do. When the turn returns to "
            "you, which is straight away if nobody else is undecided, you have to bid."
        ),
    ),
    "BC-6": _rule(
        N_("Passing"),
        N_("Passing takes you out of the round and spares your bandits."),
        _house(N_("You need no reason to pass, such as being short of healthy bandits.")),
    ),
    "BC-7": _rule(
        N_("The sheriff"),
        N_(
            "Every bid sets the sheriff riding clockwise, one town for each bandit in it that is "
            "not crossed. If his ride ends where the leader stands, that leader’s gang takes a "
            "hit, even when the bid was its own."
        ),
    ),
    "BC-8": _rule(
        N_("Taking a hit"),
        N_(
            "One of your healthy bandits at home is wounded. If none at home is healthy, a "
            "wounded one dies instead."
        ),
        _house(
            N_(
                "A hit never reaches bandits that are out in a bid, and it takes uncrossed bandits "
                "before crossed ones. If your home is empty, it does no harm."
            )
        ),
    ),
    "BC-9": _rule(
        N_("The ride"),
        N_(
            "The highest bid wins the round. The winner’s leader takes the place of the one on "
            "the ring, then rides clockwise as many towns as the highest bid minus the lowest."
        ),
        _house(
            N_(
                "If there is only one bid, the leader rides that many towns, and gets nothing from a "
                "town that already lies back side up. Otherwise it would pay too well to sit out "
                "until the others are spent."
            )
        ),
    ),
    "BC-10": _rule(
        N_("Wounds"),
        N_(
            "All the bids return home, whoever won. Bandits that left healthy come back wounded, "
            "and those that left wounded die."
        ),
        _house(
            N_(
                "This happens before the robbery, so healing and ambushes also reach the bandits that "
                "have just come home."
            )
        ),
    ),
    "BC-11": _rule(
        N_("The robbery"),
        N_(
            "The winner takes what the town’s upper side shows, and the town is left back side "
            "up. But if the sheriff is in that town, the winner gets nothing."
        ),
        _house(
            N_(
                "A town that the sheriff protects is not turned over. A town that has been turned "
                "stays that way, and its back can be robbed again and again."
            )
        ),
        N_("Gold goes behind your screen. Prisoners join your gang for as long as the jail has any."),
        _house(N_("Freed prisoners are wounded and not crossed.")),
        _house(
            N_(
                "Healing makes that many of your wounded healthy again, starting with the crossed. An "
                "ambush deals a hit to every other gang."
            )
        ),
    ),
    "BC-12": _rule(
        N_("The stagecoach"),
        N_("The gang with the second-highest bid takes one silver from the stagecoach, unless it is empty."),
    ),
    "BC-13": _rule(
        N_("Turning the hourglass"),
        N_(
            "While another gang is deciding, you may spend a clock to turn the hourglass on it. "
            "It then has %(length)s to bid, postpone or pass, and any of the three stops the "
            "sand."
        ),
        _house(
            N_(
                "The hourglass can be turned only once in a turn. You may turn it after passing, and "
                "with no bandits left. A table can choose another length of time, or leave the "
                "hourglass out."
            )
        ),
    ),
    "BC-14": _rule(
        N_("When the sand runs out"),
        N_("The gang that was too slow loses one bandit for good."),
        _house(
            N_(
                "It loses a wounded bandit if it has one at home, and otherwise a healthy one; in "
                "both cases an uncrossed one goes first. Then its turn goes on."
            )
        ),
    ),
    "BC-15": _rule(
        N_("The end"),
        N_(
            "The game is over when a round is resolved and no gang has any bandits, or when all "
            "gangs pass in the same round. That round counts as played."
        ),
    ),
    "BC-16": _rule(
        N_("Who wins"),
        N_(
            "Add up your gold and silver: the largest sum wins. If that is a tie, the most gold "
            "wins, and after that the gang whose last attack on a town is the most recent."
        ),
        _house(
            N_(
                "Winning a round counts as an attack, even if the sheriff foiled it. Tied gangs that "
                "have never attacked share the win."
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
