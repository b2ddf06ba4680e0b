"""Who sits where in the next round: new opponents first, then like standing, then a fair turn at starting."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

from events.pace import Pace
from events.tournament.grouping import lightest_groups
from events.tournament.standings import standings
from events.tournament.state import Tournament
from events.tournament.summary import Summaries, dealt_games

# Each weight is larger than the greatest sum of the next one in a round.
FOR_A_MEETING, FOR_A_GAP, FOR_EQUAL_STARTS = 10**12, 10**3, 1


def table_sizes(people: int, wanted: int, least: int) -> list[int]:
    """Even sizes, largest first. They are above `wanted` only where that saves seating a bot."""
    tables = max(1, min(-(-people // wanted), people // least))
    return [people // tables + (number < people % tables) for number in range(tables)]


def next_seating(
    tournament: Tournament, summaries: Summaries, dice: Random, pace: Pace = iter
) -> list[tuple[str, ...]]:
    """Each table's people in seat order, with the leaders' table first."""
    met: Counter[frozenset[str]] = Counter()
    sat: Counter[tuple[str, int]] = Counter()
    for game in pace(dealt_games(tournament, summaries)):
        met.update(map(frozenset, combinations(game.players, 2)))
        sat.update((player, seat) for seat, player in enumerate(game.players))
    halves = {row.player: int(2 * row.points) for row in standings(tournament, summaries, pace)}
    people = sorted(tournament.playing, key=lambda player: (-halves[player], dice.random()))

    def weight(one: str, other: str) -> int:
        """How much better it would be to keep these two apart."""
        return (
            FOR_A_MEETING * met[frozenset((one, other))]
            + FOR_A_GAP * (halves[one] - halves[other]) ** 2
            + FOR_EQUAL_STARTS * (sat[one, 0] == sat[other, 0])
        )

    def unfairness(order: tuple[str, ...]) -> tuple[int, int, float]:
        return sat[order[0], 0], sum(sat[player, seat] for seat, player in enumerate(order)), dice.random()

    weights = [[0 if one == other else weight(one, other) for other in people] for one in pace(people)]
    sizes = table_sizes(len(people), tournament.table_size, tournament.game.seats[0])
    groups = lightest_groups(weights, sizes, FOR_A_MEETING, dice, pace)
    return [min(permutations(people[i] for i in group), key=unfairness) for group in pace(sorted(groups))]
