"""The training's arithmetic, on a few games. `python -m tests.training.train` does the real thing."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from events.bots.network import POINTS, Network, softmax
from events.bots.registry import BRAINS
from events.games import GAMES
from tests.support.servers import ROOT
from tests.training import course, learning, self_play
from tests.training.calibrating import calibrated
from tests.training.learning import gradients


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_fixes_the_weights_and_they_have_the_shipped_shape(game, monkeypatch):
    monkeypatch.setitem(
        course.COURSES, game, replace(course.COURSES[game], at_once=2, warm_up=2, calibration=1)
    )
    one, same, other = (course.train(game, 4, seed).layers for seed in (1, 1, 2))
    assert all(map(np.array_equal, one, same))
    assert not np.array_equal(one[0], other[0])
    shipped = BRAINS[game].evaluator(GAMES[game], ()).network
    assert [layer.shape for layer in one] == [layer.shape for layer in shipped.layers]
    assert (ROOT / "events" / game.replace("-", "_") / "bot/weights.npz").stat().st_size < 1_000_000


@pytest.mark.parametrize("game", GAMES)
def test_the_gradients_are_the_slopes_of_the_loss(game, monkeypatch):
    monkeypatch.setattr(learning, "ANCHOR", 0)
    evaluator, dice = BRAINS[game].evaluator(GAMES[game], ()), Random(0)
    features = evaluator.features([self_play.deal(GAMES[game], 3, dice, 0).state for _ in range(4)])
    win, scores = np.eye(3)[[0, 1, 2, 0]], np.full((4, 3), 20.0)
    network = Network(
        [layer.copy() for layer in evaluator.network.layers], evaluator.network.by_clock[:2].copy()
    )
    held = network(features)[1]

    def loss():
        strengths, expected = network(features)
        strengths = strengths + network.point_worth(features) * (held - expected)
        return (
            -(win * np.log(softmax(strengths))).sum() + (((expected - scores) / POINTS) ** 2).sum() / 2
        ) / 4

    found = gradients(network, features, win, scores)
    for weights, gradient in zip([network.by_clock, *network.layers], found, strict=True):
        steepest, before = np.unravel_index(abs(gradient).argmax(), gradient.shape), loss()
        weights[steepest] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient[steepest], rel=0.01)
        weights[steepest] -= 1e-6


def test_calibration_finds_by_how_much_leads_are_understated():
    strengths, network = np.random.default_rng(0).normal(size=(500, 3)), Network([], np.zeros((2, 1)))
    fitted = calibrated(network, [(np.ones((500, 1)), strengths, softmax(2 * strengths))])
    assert np.exp(fitted.by_clock[2, 0]) == pytest.approx(2, abs=0.02)
