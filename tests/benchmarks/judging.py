"""How far the analysis can be trusted.

python -m tests.benchmarks.judging [--game ID] [--only calibration|luck|seeds|seats] [--scale S]
"""

import argparse
import time
from random import Random
from statistics import mean, stdev

import numpy as np

from events.bots.analysis import decisions, judge, summed_up
from events.bots.luck import standings
from events.bots.registry import BRAINS
from events.games import GAMES
from tests.benchmarks.arena import EXTRA_RULES, easy, gentle, medium, played, strong
from tests.benchmarks.strength import FIRST_SEED
from tests.training import self_play


def calibration(game, scale):
    """The chances stated at every position of games that the network plays with no search."""
    rules, dice, stated, real = GAMES[game], Random(FIRST_SEED), [], []
    evaluator, batches = BRAINS[game].evaluator(rules, ()), round(100 * scale)
    for batch in range(batches):
        playouts = [self_play.deal(rules, rules.seats[batch % len(rules.seats)], dice, 0) for _ in range(20)]
        self_play.by_network(evaluator, None, playouts, dice)
        for playout in playouts:
            stated.append(evaluator.values(playout.path).win.ravel())
            real.append(np.tile(evaluator.values([playout.state]).win[0], len(playout.path)))
    stated, real = np.concatenate(stated), np.concatenate(real)
    tenths = np.minimum(stated * 10, 9).astype(int)
    gaps = [100 * (real - stated)[tenths == tenth].mean() for tenth in range(10)]
    return f"{20 * batches} games; real less stated, by tenth: {' '.join(f'{gap:+.1f}' for gap in gaps)}"


def luck(game, scale):
    found, spreads = [], []
    for seed in range(round(1000 * scale)):
        options = EXTRA_RULES if game == "mare-balticum" and seed % 2 else None
        course, variances = standings(played(game, [easy] * 3, FIRST_SEED + seed, options))
        found.append([sum(standing.luck[seat] for standing in course) for seat in range(3)])
        spreads += variances
    means = ", ".join(f"{mean(s):+.3f} ± {stdev(s) / len(s) ** 0.5:.3f}" for s in zip(*found, strict=True))
    spread = f"spread {np.std(found):.3f}, stated {mean(spreads) ** 0.5:.3f}"
    return f"{len(found)} games; each seat's mean, with its standard error: {means}; {spread}"


def seeds(game, scale):
    """Also the CPU of an analysis, and the accuracy that it gives each level."""
    again, seconds, accuracies = [], [], []
    for seed in range(round(10 * scale)):
        history, began = played(game, [gentle, easy, medium], FIRST_SEED + seed), time.process_time()
        first = [judge(history, decision) for decision in decisions(history)]
        accuracies.append([player.accuracy for player in summed_up(history, first)[1]])
        seconds.append(time.process_time() - began)
        second = [judge(history, decision, seed=1) for decision in decisions(history)]
        again += [len(worst(first, seat) & worst(second, seat)) / 3 for seat in range(3)]
    levels = ", ".join(f"{mean(level):.0f}" for level in zip(*accuracies, strict=True))
    return (
        f"{len(seconds)} games; a second seed finds {mean(again):.0%} of the three worst; "
        f"CPU {min(seconds):.1f}–{max(seconds):.1f} s; accuracy of gentle, easy and medium: {levels}"
    )


def worst(judgements, seat):
    own = sorted((one for one in judgements if one.seat == seat), key=lambda one: -one.lost_chance)
    return {one.began for one in own[:3]}


def seats(game, scale):
    """Each seat's share of the wins between strong bots, and signs of a way to play that spoils the game."""
    tables = [played(game, [strong(None)] * 3, FIRST_SEED + seed).table for seed in range(round(60 * scale))]
    shares = [mean((seat in t.result.winners) / len(t.result.winners) for t in tables) for seat in range(3)]
    rounds, best = [table.state.round for table in tables], [max(table.result.scores) for table in tables]
    return (
        f"{len(tables)} games; shares {', '.join(f'{share:.0%}' for share in shares)}; "
        f"{min(rounds)}–{max(rounds)} rounds, mean {mean(rounds):.0f}; winners score {min(best)}–{max(best)}"
    )


def main():
    measures = {measure.__name__: measure for measure in (calibration, luck, seeds, seats)}
    parser = argparse.ArgumentParser(description="How far the analysis can be trusted.")
    parser.add_argument("--game", choices=GAMES, action="append", help="default: both")
    parser.add_argument("--only", choices=measures, action="append", help="default: all")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of games")
    options = parser.parse_args()
    for game in options.game or GAMES:
        for name in options.only or measures:
            print(f"{game}, {name}: {measures[name](game, options.scale)}", flush=True)


if __name__ == "__main__":
    main()
