"""Imagined futures of one decision, played by the game's own rules and reducer."""

from collections.abc import Sequence
from random import Random
from typing import Any

from events.bots.registry import BRAINS
from events.canonical import Json
from events.chain import Event
from events.chance import Chance
from events.games import GAMES

SECOND_THOUGHTS = 6


def seat_to_move(view: Json) -> int:
    if view["seat"] not in view["waiting_for"]:
        raise ValueError("a bot needs the view of a seat that the table is waiting for")
    return int(view["seat"])


class Futures:
    def __init__(self, view: Json, log: Sequence[Event], dice: Random) -> None:
        self.brain = BRAINS[view["game"]]
        self.seat = seat_to_move(view)
        self.work = 0
        """How many moves have been imagined."""
        self._game = GAMES[view["game"]]
        self._guess = self.brain.imagine(view, log)
        self._dice = dice
        self.deal()

    def deal(self) -> None:
        """Guesses anew at everything hidden. Until the next deal, every move meets the same luck."""
        self._position: Any = self._guess(self._dice)
        self._luck = self._dice.getrandbits(64)
        self._chance = Chance(str(self._luck), ())

    def shortlist(self) -> list[tuple[float, Json]]:
        """The best first."""
        return self._shortlist(self._position, self._dice)

    def after(self, move: Json) -> float:
        """Plays the move, lets everyone play on by instinct, and evaluates where that leads."""
        return self._play_on(self._position, move, self._luck)

    def _shortlist(self, state: Any, dice: Random) -> list[tuple[float, Json]]:
        return sorted(self.brain.shortlist(state, self.seat, dice), key=lambda pair: -pair[0])

    def _play_on(self, state: Any, move: Json, luck: int) -> float:
        game, brain, dice = self._game, self.brain, Random(luck)
        mover, put_off = self.seat, move["type"] in brain.putting_off
        while True:
            state = game.decide(state, mover, move, 0, self._chance).state
            self.work += 1
            waiting = game.waiting_for(state)
            if not waiting or brain.far_enough(self._position, state, self.seat):
                return brain.evaluate(state, self.seat)
            if waiting[0] != mover:
                # Each turn has dice of its own, so that two futures that have parted keep the same luck.
                mover, luck = waiting[0], luck + 1
                dice.seed(luck)
            if put_off and mover == self.seat:
                move, put_off = self._second_thought(state, dice), False
            else:
                move = brain.instinct(state, mover, dice)

    def _second_thought(self, state: Any, dice: Random) -> Json:
        """A decision that was put off gets some thought, or putting it off would always look bad."""
        moves = [
            move for _, move in self._shortlist(state, dice) if move["type"] not in self.brain.putting_off
        ]
        luck = dice.getrandbits(64)
        return max(moves[:SECOND_THOUGHTS], key=lambda move: self._play_on(state, move, luck))
