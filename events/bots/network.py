"""A small neural network that looks at a position once for each seat.

It gives the seat's expected score, and a strength. The chances of winning are a softmax over the strengths.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
POINTS = 8
"""The points that one unit of the network's output stands for."""


class Features(NamedTuple):
    """Positions as the network reads them. The first two axes are the position and the seat."""

    inputs: Array
    points: Array
    """A rough count of what the seat has so far. The network estimates the rest."""
    playing: Array
    """0 where `points` is the seat's final score, otherwise 1."""
    clock: Array
    """For each position, how much of the game is left. A lead counts for more towards the end."""


@dataclass
class Network:
    layers: list[Array]
    """Each layer's weights, with its biases as the last row."""
    by_clock: Array
    """Rows of weights on the clock. The first is for the logarithm of the strength that a point is worth.
    The second is for the points that every seat has still to come, so that a longer game is no gain.
    The third, which the end of the training adds, is for the logarithm of a factor on all strengths."""

    @classmethod
    def load(cls, file: IO[bytes]) -> "Network":
        """In double precision, so that processors which round differently still rank moves alike."""
        with np.load(file) as stored:
            by_clock, *layers = (stored[name].astype(np.float64) for name in stored.files)
        return cls(layers, by_clock)

    def save(self, file: IO[bytes]) -> None:
        np.savez(file, self.by_clock, *self.layers)

    def activations(self, inputs: Array) -> list[Array]:
        """What goes into each layer, and what comes out of the last, with one row for each seat."""
        found = [inputs.reshape(-1, inputs.shape[-1]).astype(self.by_clock.dtype, copy=False)]
        for layer in self.layers:
            out = found[-1] @ layer[:-1]
            out += layer[-1]
            found.append(out if layer is self.layers[-1] else np.maximum(out, 0, out=out))
        return found

    def read(self, features: Features, outputs: Array) -> tuple[Array, Array]:
        """The strengths and the expected scores. A second output, if there is one, adds to the strength."""
        outputs = outputs.reshape(*features.points.shape, -1)
        scores = features.points + POINTS * features.playing * (outputs[..., 0] + self.pace(features))
        strengths = self.point_worth(features) * scores + outputs[..., 1:].sum(-1)
        return self.confidence(features) * strengths, scores

    def confidence(self, features: Features) -> Array:
        factor: Array = np.exp(features.clock @ self.by_clock[2:].sum(0))[:, None]
        return factor

    def pace(self, features: Features) -> Array:
        pace: Array = (features.clock @ self.by_clock[1])[:, None]
        return pace

    def point_worth(self, features: Features) -> Array:
        worth: Array = np.exp(features.clock @ self.by_clock[0])[:, None] / POINTS
        return worth

    def __call__(self, features: Features) -> tuple[Array, Array]:
        return self.read(features, self.activations(features.inputs)[-1])


@cache
def trained(package: str) -> Network:
    """The network that `python -m tests.training.train` made for a game's bot."""
    with files(package).joinpath("weights.npz").open("rb") as file:
        return Network.load(file)


def rounded(values: Array) -> Array:
    """Without the last bits of a double, in which processors differ, so that they never break a tie."""
    return values.round(9) if values.dtype == np.float64 else values


def softmax(strengths: Array) -> Array:
    weights = np.exp(strengths - strengths.max(-1, keepdims=True))
    shares: Array = weights / weights.sum(-1, keepdims=True)
    return shares


def side_by_side(shape: tuple[int, ...], *parts: Any) -> Array:
    """One array of inputs. Each part has the axes of `shape`, or 1 for either, and then any others."""
    columns = [part.reshape(*part.shape[:2], -1) for part in parts]
    inputs = np.empty((*shape, sum(part.shape[2] for part in columns)), np.float32)
    at = 0
    for part in columns:
        inputs[..., at : at + part.shape[2]] = part
        at += part.shape[2]
    return inputs
