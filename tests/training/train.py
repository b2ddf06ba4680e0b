"""Trains a game's network by self-play, from nothing but a seed.

OPENBLAS_NUM_THREADS=1 python -m tests.training.train blackrock-city
"""

import argparse
import time
from pathlib import Path

from tests.training.course import COURSES, train

parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
parser.add_argument("game", choices=COURSES)
parser.add_argument("--games", type=int, help="by default, as many as the shipped weights were trained on")
parser.add_argument("--seed", type=int, default=1)
parser.add_argument("--out", type=Path, help="by default, the shipped weights")
arguments = parser.parse_args()

course = COURSES[arguments.game]
out = (
    arguments.out
    or Path(__file__).parents[2] / "events" / arguments.game.replace("-", "_") / "bot/weights.npz"
)
network = train(
    arguments.game,
    arguments.games or course.games,
    arguments.seed,
    report=lambda games: print(f"{games} games, {time.process_time():.0f} s of CPU", flush=True),
)
with out.open("wb") as file:
    network.save(file)
