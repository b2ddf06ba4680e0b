"""Win rates of the bots, with seats rotated and no server.

python -m tests.benchmarks.strength [--game ID] [--only WORDS] [--scale S] [--futures N]
"""

import argparse
import time

from events.games import GAMES
from tests.benchmarks import opponents
from tests.benchmarks.arena import easy, match, strong

FUTURES = {"mare-balticum": 16, "blackrock-city": 60}
HEURISTICS = {"mare-balticum": opponents.trader, "blackrock-city": opponents.accountant}
TRICKS = {
    "mare-balticum": [opponents.one_harbour],
    "blackrock-city": [opponents.bid_one, opponents.sit_out, opponents.bid_everything],
}
TRICK_GAMES = {opponents.bid_one: 60}
"""Any other trick plays 24."""


def matches(game, futures):
    """(seats, player, rival, games), with the names of both sides."""
    bot, heuristic = ("strong", strong(futures)), (HEURISTICS[game].__name__, HEURISTICS[game])
    yield 3, ("easy", easy), ("random", opponents.at_random), 201
    yield 3, ("easy", easy), heuristic, 99
    yield 3, bot, ("easy", easy), 201
    yield 3, bot, heuristic, 99
    for trick in TRICKS[game]:
        for seats in GAMES[game].seats:
            yield seats, (trick.__name__, trick), bot, TRICK_GAMES.get(trick, 24)


def main():
    parser = argparse.ArgumentParser(description="Win rates of the bots, as a Markdown table.")
    parser.add_argument("--game", choices=FUTURES, action="append", help="default: both")
    parser.add_argument(
        "--only", default="", help='only matches with this in their name, like "strong v easy"'
    )
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument(
        "--futures", type=int, help=f"the most futures a strong move plays; default: {FUTURES}"
    )
    options = parser.parse_args()

    print("| game | seats | match | games | wins | 95% interval | lead | CPU s |\n" + "| --- " * 8 + "|")
    for game in options.game or FUTURES:
        futures = FUTURES[game] if options.futures is None else options.futures
        for seats, (name, player), (rival_name, rival), games in matches(game, futures):
            if options.only in (title := f"{name} v {rival_name}"):
                began = time.process_time()
                record = match(
                    game, seats, player, rival, seats * max(1, round(games * options.scale / seats))
                )
                seconds = time.process_time() - began
                print(f"| {GAMES[game].title} | {seats} | {title} | {record} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
