"""Fits a network to what self-play found: backpropagation and Adam."""

from itertools import pairwise

import numpy as np

from events.bots.network import POINTS, Features, Network, softmax

AVERAGING = 0.995
"""The weights that are kept are a running average, which plays better than the latest ones."""
DECAY = 0.02
ANCHOR = 0.05
"""How hard what all seats gain alike is pushed out of the layers, and on to the clock."""
CLOCK_RATE = 5
"""The clock's few weights learn so much faster."""


def untrained(features, hidden, outputs, random):
    sizes = features.inputs.shape[-1], *hidden, outputs
    layers = [
        np.vstack([random.normal(0, (1 / into) ** 0.5, (into, out)), np.zeros(out)]).astype(np.float32)
        for into, out in pairwise(sizes)
    ]
    # What is left of the first weights is noise, which would drown the small differences between moves.
    layers[0] *= 0.25
    layers[-1] *= 0.25
    return Network(layers, np.zeros((2, features.clock.shape[-1]), np.float32))


def gradients(network, features: Features, win, scores):
    """Of the cross-entropy of the chances and the squared error of the scores, the clock first.

    The chances do not pull on the scores, which are the better known of the two.
    """
    activations = network.activations(features.inputs)
    strengths, expected = network.read(features, activations[-1])
    surprise = (softmax(strengths) - win) / len(win)
    centred = expected - expected.mean(-1, keepdims=True)
    miss = features.playing * (expected - scores) / (POINTS * len(win))
    found = [np.stack([surprise * centred * network.point_worth(features), miss]).sum(-1) @ features.clock]
    outputs = activations[-1].shape[1]
    common = (features.playing * activations[-1][:, 0].reshape(miss.shape)).mean(-1, keepdims=True)
    miss = miss + ANCHOR * features.playing * common / len(win)
    error = np.stack([miss, surprise][:outputs], -1).reshape(-1, outputs).astype(np.float32)
    for layer, below in zip(network.layers[::-1], activations[-2::-1], strict=True):
        found.insert(1, np.vstack([below.T @ error, error.sum(0)]))
        if layer is not network.layers[0]:
            error = (error @ layer[:-1].T) * (below > 0)
    return found


class Learner:
    def __init__(self, network):
        self.network = network
        self._weights = [network.by_clock, *network.layers]
        self._mean, self._square, self._average = (
            [np.zeros_like(w) for w in self._weights] for _ in range(3)
        )
        self._steps = 0

    def step(self, batches, rate):
        """One step of Adam. Each batch is (features, chances, scores) for one number of seats."""
        self._steps += 1
        rate *= (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        parts = zip(*(gradients(self.network, *batch) for batch in batches), strict=True)
        for weights, mean, square, average, part in zip(
            self._weights, self._mean, self._square, self._average, parts, strict=True
        ):
            # The tiny constant keeps an unused weight's moments from decaying into slow subnormal numbers.
            gradient = sum(part) + 1e-15
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            change = mean / (np.sqrt(square) + 1e-8)
            weights -= rate * (
                CLOCK_RATE * change if weights is self.network.by_clock else change + DECAY * weights
            )
            average += (1 - AVERAGING) * (weights - average)

    def averaged(self):
        by_clock, *layers = (average / (1 - AVERAGING**self._steps) for average in self._average)
        return Network(layers, by_clock)
