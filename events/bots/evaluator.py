"""What positions are worth, by a game's network, and which moves are best."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from events.bots.brain import Candidate
from events.bots.network import Array, Features, Network, rounded, softmax
from events.canonical import Json
from events.chance import Chance
from events.facts import Fact
from events.game import Game

State = TypeVar("State")
NO_CHANCE = Chance("", ())
POINT = 0.002
"""What a point of lead is worth, beside the chance of winning. It keeps play sensible in a lost game."""
BATCH = 256


class Values(NamedTuple):
    """For each position and seat."""

    win: Array
    scores: Array

    @property
    def worth(self) -> Array:
        worth: Array = self.win + POINT * (self.scores - self.scores.mean(-1, keepdims=True))
        return worth


class Evaluator(ABC, Generic[State]):
    carelessness: float
    """How far the medium bot's dice sway its first thoughts, as a share of the gap from best to worst."""
    strong_effort: float
    """How much harder the strong bot searches than the analysis does."""
    noise: float
    """In points, how far off the difference between two moves usually is."""

    def __init__(self, game: Game[State], network: Network, resigned: Collection[int] = ()) -> None:
        self.game, self.network, self.resigned = game, network, resigned

    @abstractmethod
    def features(self, states: Sequence[State], /, seats: Sequence[int] | None = None) -> Features:
        """For every seat, or for one seat of each position."""

    @abstractmethod
    def is_over(self, state: State) -> bool:
        """Between a step's facts nobody may be awaited, although the game goes on."""

    def after(self, state: State, seat: int, move: Json) -> State:
        """The position that a move leaves, before anything is drawn."""
        return self.game.decide(state, seat, move, 0, NO_CHANCE).state

    @abstractmethod
    def options(self, state: State, seat: int) -> list[tuple[Json, State]]:
        """The moves that deserve a thought, each with the position `after` it."""

    @abstractmethod
    def first_thoughts(self, states: Sequence[State], seats: Sequence[int]) -> Array:
        """A quick measure of each position for one seat, good for ranking that seat's options."""

    @abstractmethod
    def search(
        self,
        guess: Callable[[Random], State],
        seat: int,
        dice: Random,
        effort: float,
        keep_thinking: Callable[[], bool],
        also: Sequence[Json] = (),
    ) -> list[Candidate]:
        """Every legal move, best first, averaged over guesses at what the seat cannot see.

        The work is fixed by `effort`, unless thinking is stopped. The whole turn `also` is among the lines.
        """

    def other_draws(self, state: State, fact: Fact, dice: Random) -> list[tuple[float, State]]:
        """If the fact is a draw: where all that could have been drawn leads, and how likely each was."""
        return []

    def best_move(
        self,
        guess: Callable[[Random], State],
        seat: int,
        dice: Random,
        effort: float,
        keep_thinking: Callable[[], bool],
    ) -> Json:
        found = self.search(guess, seat, dice, effort, keep_thinking)
        return self.settle_on(guess(dice), seat, [candidate.move for candidate in found], dice)

    def at_a_glance(self, state: State, seat: int, dice: Random, carelessness: float) -> Json:
        """What looks best with no search, give or take the dice."""
        moves, states = zip(*self.options(state, seat), strict=True)
        thoughts = self.first_thoughts(states, [seat] * len(states))
        sway = carelessness * np.ptp(thoughts)
        order = np.argsort(-thoughts - [dice.gauss(0, sway) for _ in moves], kind="stable")
        return self.settle_on(state, seat, [moves[at] for at in order], dice)

    @abstractmethod
    def settle_on(self, state: State, seat: int, best_first: Sequence[Json], dice: Random) -> Json:
        """The move that a bot makes. It is the first, unless people would exploit that, or resent it."""

    def values(self, states: Sequence[State]) -> Values:
        """Face up, with the order of whatever is shuffled unknown. An ended game has its real result."""
        batches = [states[at : at + BATCH] for at in range(0, len(states), BATCH)]
        parts = [self.values_from(batch, self.features(batch)) for batch in batches]
        return Values(*map(np.concatenate, zip(*parts, strict=True)))

    def values_from(self, states: Sequence[State], features: Features) -> Values:
        strengths, scores = self.network(features)
        win = self.chances(strengths)
        contenders = [seat for seat in range(scores.shape[1]) if seat not in self.resigned]
        for at, state in enumerate(states):
            if self.is_over(state):
                result = self.game.result(state, contenders)
                scores[at], win[at] = result.scores, 0
                win[at, list(result.winners)] = 1 / max(1, len(result.winners))
        return Values(rounded(win), rounded(scores))

    def chances(self, strengths: Array) -> Array:
        """A seat that has resigned has none."""
        if not self.resigned:
            return softmax(strengths)
        may_win = np.array([seat not in self.resigned for seat in range(strengths.shape[-1])])
        shares: Array = softmax(np.where(may_win, strengths, -1e9)) * may_win
        return shares


def until_the_first_no(keep_thinking: Callable[[], bool]) -> Callable[[], bool]:
    """For a search of several stages, all of which one no must stop."""
    answers = iter(keep_thinking, False)
    return lambda: next(answers, False)


def candidates_of(lines: Sequence[tuple[Json, ...]], values: Values, seat: int) -> list[Candidate]:
    own, seats = values.scores[:, seat], values.scores.shape[1]
    leads = (seats * own - values.scores.sum(1)) / (seats - 1)
    figures = zip(lines, values.win[:, seat].tolist(), own.tolist(), leads.tolist(), strict=True)
    return [Candidate(line[0], win, score, lead, line) for line, win, score, lead in figures]
