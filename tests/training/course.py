"""The course of a training: games and lessons in turn."""

from collections import deque
from dataclasses import dataclass
from itertools import cycle
from random import Random

import numpy as np

from events.blackrock_city.bot.evaluator import RingEvaluator
from events.bots.registry import BRAINS
from events.games import GAMES
from events.mare_balticum.bot.evaluator import SeasonEvaluator
from tests.training import self_play
from tests.training.calibrating import calibrated, outcomes
from tests.training.learning import Learner, untrained

REPORT_EVERY = 500


@dataclass(frozen=True)
class Course:
    evaluator: type
    games: int
    hidden: tuple[int, ...]
    outputs: int
    at_once: int
    """How many games are played between two lessons."""
    warm_up: int
    """How many games the easy bot plays first."""
    whim: float
    trace: float
    remembered: int
    """How many rounds of games are learnt from, for each number of seats."""
    repeats: int
    """How often a position is learnt from, on average."""
    halving: int
    """After so many games the learning rate is half of what it was at first."""
    calibration: int
    """How many more games are played at the end, to calibrate the chances."""


COURSES = {
    "blackrock-city": Course(
        RingEvaluator, 70_000, (256, 96, 48), 2, 100, 1000, 0.12, 0.6, 25, 6, 20_000, 4800
    ),
    "mare-balticum": Course(SeasonEvaluator, 20_000, (160, 64), 1, 25, 500, 0.08, 0.7, 20, 4, 6000, 1800),
}
RATE = 0.001
BATCH = 96
"""Positions in a step of learning, for each number of seats."""


def train(game_id, games, seed, report=lambda played: None):
    course, game, dice, random = COURSES[game_id], GAMES[game_id], Random(seed), np.random.default_rng(seed)
    sample = course.evaluator.features([self_play.deal(game, game.seats[0], dice, 0).state])
    learner = Learner(untrained(sample, course.hidden, course.outputs, random))
    evaluator = course.evaluator(game, learner.network)
    memory = {seats: deque(maxlen=course.remembered) for seats in game.seats}
    # Three is the usual table, and gets a double share.
    for played, seats in zip(range(course.at_once, games + 1, course.at_once), cycle([*game.seats, 3])):
        playouts = [self_play.deal(game, seats, dice, course.whim) for _ in range(course.at_once)]
        is_warming_up = played <= course.warm_up
        play = self_play.by_instinct if is_warming_up else self_play.by_network
        play(evaluator, BRAINS[game_id].instinct, playouts, dice)
        lesson = self_play.lessons(evaluator, playouts, 0.9 if is_warming_up else course.trace)
        memory[seats].append(lesson)

        rate = RATE / (1 + played / course.halving)
        for _ in range(course.repeats * len(lesson[1]) // (BATCH * len(memory))):
            learner.step([_batch(known, random) for known in memory.values() if known], rate)
        evaluator.network = learner.averaged()
        if played % REPORT_EVERY == 0:
            report(played)
    return calibrated(evaluator.network, list(outcomes(evaluator, course.calibration, seed)))


def _batch(known, random):
    parts = []
    for which in random.integers(len(known), size=4):
        features, win, scores = known[which]
        rows = random.integers(len(win), size=BATCH // 4)
        parts.append([column[rows] for column in (*features, win, scores)])
    return self_play.joined(parts)
