"""Plants one blunder in a game of bots, and asks whether analysis finds it.

python -m tests.benchmarks.blunders [--games N] [--effort E]
"""

import argparse
import time
from itertools import count
from random import Random

from events.blackrock_city.facts import RobberyFoiled
from events.bots.analysis import decisions, judge, turning_points
from events.mare_balticum.chart import AMBER
from tests.benchmarks.arena import easy, played_on
from tests.benchmarks.opponents import size
from tests.support.games import moved, started


def best_fish_overboard(table, seat):
    """Swaps a fish on the ×3 market, while there is time to sell it, for one on ×0 or ×1."""
    markets = table.state.captains[seat].markets
    swaps = [
        move
        for move in table.legal(seat)
        if move["type"] == "fish"
        and move["tile"] != AMBER
        and markets.get(move["discard"]) == 3
        and markets.get(move["tile"], 2) <= 1
    ]
    return swaps[0] if swaps and table.state.time_tiles < 6 else None


def ride_to_the_sheriff(table, seat):
    """The smallest bid that closes the round, wins it, and rides into the sheriff's town."""
    if table.state.round < 2:
        return None
    for move in sorted((move for move in table.legal(seat) if move["type"] == "bid"), key=size):
        facts = table.game.decide(table.state, seat, move, 0, None).facts
        if any(isinstance(f, RobberyFoiled) and (f.gang, f.cause) == (seat, "sheriff") for f in facts):
            return move
    return None


BLUNDERS = {"mare-balticum": best_fish_overboard, "blackrock-city": ride_to_the_sheriff}


def planted_games(game, first_seed=0):
    """Yields (a whole game of three easy bots, the blunder's seq), from each deal that gives the chance."""
    for seed in count(first_seed):
        dice, players = Random(seed), [easy] * 3
        for history in played_on(started(game, 3, seed=seed), players, dice):
            table = history.table
            if table.waiting_for and (move := BLUNDERS[game](table, table.waiting_for[0])):
                blundered = moved(history, table.waiting_for[0], move)
                yield [blundered, *played_on(blundered, players, dice)][-1], history.last.seq + 1
                break


def analysed(history, effort=1):
    return turning_points(judge(history, decision, effort) for decision in decisions(history))


def main():
    parser = argparse.ArgumentParser(description="Does analysis find a planted blunder?")
    parser.add_argument("--game", choices=BLUNDERS, action="append", help="default: both")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--effort", type=float, default=1, help="1 is what the server uses")
    options = parser.parse_args()
    for game in options.game or BLUNDERS:
        found, seconds = 0, []
        for _, (history, seq) in zip(range(options.games), planted_games(game), strict=False):
            began = time.process_time()
            found += seq in [point.seq for point in analysed(history, options.effort)]
            seconds.append(time.process_time() - began)
        print(
            f"{game}: found {found} of {options.games}; CPU seconds a game: "
            f"mean {sum(seconds) / len(seconds):.1f}, most {max(seconds):.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
