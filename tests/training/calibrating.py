"""The last step of a training. TD(λ) ranks moves well but understates leads, so real results scale them."""

from random import Random

import numpy as np

from events.bots.network import Network, softmax
from tests.training import self_play

AT_ONCE = 20
STEPS = 12
SHRINKAGE = 0.0005


def outcomes(evaluator, games, seed):
    """For each batch of games played with no search: every position's clock, strengths and real result."""
    game, dice = evaluator.game, Random(f"outcomes {seed}")
    for batch in range(max(1, games // AT_ONCE)):
        seats = game.seats[batch % len(game.seats)]
        playouts = [self_play.deal(game, seats, dice, 0) for _ in range(min(games, AT_ONCE))]
        self_play.by_network(evaluator, None, playouts, dice)
        results = evaluator.values([playout.state for playout in playouts]).win
        features = evaluator.features([state for playout in playouts for state in playout.path])
        real = np.repeat(results, [len(playout.path) for playout in playouts], 0)
        yield features.clock, evaluator.network(features)[0], real


def calibrated(network, batches):
    """With weights on the clock that scale the strengths, fitted by Gauss-Newton on the cross-entropy."""
    count, weights = sum(len(clock) for clock, *_ in batches), np.zeros(network.by_clock.shape[1])
    for _ in range(STEPS):
        slope, curve = SHRINKAGE * weights, SHRINKAGE * np.eye(len(weights))
        for clock, strengths, real in batches:
            scaled = strengths * np.exp(clock @ weights)[:, None]
            stated = softmax(scaled)
            centred = scaled - (stated * scaled).sum(1, keepdims=True)
            slope += clock.T @ ((stated - real) * centred).sum(1) / count
            curve += clock.T @ (clock * (stated * centred**2).sum(1, keepdims=True)) / count
        weights -= 0.5 * np.linalg.solve(curve, slope)
    return Network(network.layers, np.vstack([network.by_clock, weights]).astype(np.float32))
