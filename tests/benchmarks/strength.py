"""Win rates of the bots, with seats rotated and no server.

python -m tests.benchmarks.strength [--game ID] [--only WORDS] [--scale S] [--release CHECKOUT]
"""

import argparse
import time
from itertools import pairwise

from events.games import GAMES
from events.table.facts import BOT_LEVELS
from tests.benchmarks import opponents
from tests.benchmarks.arena import EXTRA_RULES, bot, match
from tests.benchmarks.release_bot import release_bot

HEURISTICS = {"mare-balticum": opponents.trader, "blackrock-city": opponents.accountant}
TRICKS = {
    "mare-balticum": [opponents.one_harbour],
    "blackrock-city": [opponents.bid_one, opponents.sit_out, opponents.bid_everything],
}
CHILDREN = {"mare-balticum": opponents.young_captain, "blackrock-city": opponents.young_outlaw}
RELEASE_GAMES = {"mare-balticum": (90, 20), "blackrock-city": (300, 40)}
"""At three seats, and at any other table."""
FIRST_SEED = 1_000_000
"""Deals that nothing was tuned on."""


def matches(game, release):
    """(seats, options, the player's name, the rival's name, games)."""
    yield 3, None, CHILDREN[game].__name__, "gentle", 300
    for below, level in pairwise(BOT_LEVELS):
        yield 3, None, level, below, 90 if level == "strong" else 300
    yield 3, None, "strong", HEURISTICS[game].__name__, 30
    for trick in TRICKS[game]:
        for seats in GAMES[game].seats:
            yield seats, None, trick.__name__, "strong", 12
    if release:
        usual, other = RELEASE_GAMES[game]
        for seats in GAMES[game].seats:
            yield seats, None, "strong", "release", usual if seats == 3 else other
        if game == "mare-balticum":
            yield 3, EXTRA_RULES, "strong", "release", other


def main():
    parser = argparse.ArgumentParser(description="Win rates of the bots, as a Markdown table.")
    parser.add_argument("--game", choices=GAMES, action="append", help="default: both")
    parser.add_argument("--only", default="", help='only matches with this in their name, like "strong v"')
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    parser.add_argument("--first-seed", type=int, default=FIRST_SEED)
    parser.add_argument("--release", help="a checkout of another release, whose strong bot is met too")
    options = parser.parse_args()
    players = vars(opponents) | {level: bot(level) for level in BOT_LEVELS}
    players["release"] = options.release and release_bot(options.release)

    print("| game | match | games | wins | 95% interval | lead | CPU s |\n" + "| --- " * 7 + "|")
    for game in options.game or GAMES:
        for seats, rules, player, rival, games in matches(game, options.release):
            if options.only in (
                title := f"{player} v {rival}, {seats} seats{', extra rules' if rules else '.'}"
            ):
                games, began = seats * max(1, round(games * options.scale / seats)), time.process_time()
                record = match(game, seats, players[player], players[rival], games, options.first_seed, rules)
                seconds = time.process_time() - began
                print(f"| {GAMES[game].title} | {title.rstrip('.')} | {record} | {seconds:.0f} |", flush=True)


if __name__ == "__main__":
    main()
