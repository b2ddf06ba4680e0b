"""Mare Balticum's positions and moves, for the network."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations
from random import Random

import numpy as np
from msgspec.structs import replace

from events.bots.brain import Candidate
from events.bots.evaluator import BATCH, NO_CHANCE, Evaluator, Values, candidates_of, until_the_first_no
from events.bots.network import POINTS, Array, rounded
from events.canonical import Json
from events.chance import Chance
from events.facts import Fact
from events.mare_balticum import facts
from events.mare_balticum.bot.features import features
from events.mare_balticum.bot.futures import corrections
from events.mare_balticum.bot.turn import plans
from events.mare_balticum.chart import TIME, WINTER
from events.mare_balticum.dealing import deal_demand
from events.mare_balticum.state import Season

WIDTH = 10
"""How many ways of beginning a turn a search follows, for each unit of effort."""
FUTURES = 3
"""With more effort than the analysis's, the best ways are played on in so many futures for each unit."""
GUESSES = 32
"""At rivals' tokens and contracts."""
DEALS = 24
"""A deal of demand is compared with so many others."""
DISCRETION = 0.5
"""The most points that a bot gives up, on average, to keep a token's number from being guessed."""


class SeasonEvaluator(Evaluator[Season]):
    features = staticmethod(features)
    carelessness = 0.04
    strong_effort = 4.0
    noise = 0.5

    def is_over(self, state: Season) -> bool:
        return state.phase == "over"

    def after(self, state: Season, seat: int, move: Json) -> Season:
        if state.actions_left == 1 and move["type"] != "end_turn":
            # With an action to spare the rules do not begin the refill, which is most of their work.
            spare = self.game.decide(replace(state, actions_left=2), seat, move, 0, NO_CHANCE)
            return replace(spare.state, actions_left=0)
        draft = self.game.decide(state, seat, move, 0, NO_CHANCE)
        return draft.state if len(draft.facts) == 1 else self.game.evolve(state, draft.facts[0])

    def options(self, state: Season, seat: int) -> list[tuple[Json, Season]]:
        return [(move, self.after(state, seat, move)) for move in self.game.legal(state, seat)]

    def first_thoughts(self, states: Sequence[Season], seats: Sequence[int]) -> Array:
        """The captain's own expected score, less what time brings to all alike."""
        parts = []
        for at in range(0, len(states), BATCH):
            seen = features(states[at : at + BATCH], seats[at : at + BATCH])
            parts.append(self.network(seen)[1] - POINTS * seen.playing * self.network.pace(seen))
        return rounded(np.concatenate(parts)[:, 0])

    def settle_on(self, state: Season, seat: int, best_first: Sequence[Json], dice: Random) -> Json:
        """Rivals must not work out a token's number. So it tosses a coin between two, where that is cheap."""
        if best_first[0]["type"] != "place_token":
            return best_first[0]
        tokens = [move for move in best_first if move["type"] == "place_token"]
        afters = [self.after(state, seat, move) for move in tokens]
        scores = self.first_thoughts(afters, [seat] * len(afters)).tolist()
        cost, pair = DISCRETION, tokens[:1]
        for (one, first), (other, second) in combinations(zip(tokens, scores, strict=True), 2):
            if one["market"] == other["market"] and scores[0] - (first + second) / 2 < cost:
                cost, pair = scores[0] - (first + second) / 2, [one, other]
        return dice.choice(pair)

    def search(
        self,
        guess: Callable[[Random], Season],
        seat: int,
        dice: Random,
        effort: float,
        keep_thinking: Callable[[], bool],
        also: Sequence[Json] = (),
    ) -> list[Candidate]:
        guesses = [guess(dice) for _ in range(GUESSES)]
        keep_thinking = until_the_first_no(keep_thinking)
        nodes = plans(self, guesses[0], seat, round(WIDTH * effort), keep_thinking)
        ends = [node.season for node in nodes]
        if also:
            ends.append(reduce(lambda season, move: self.after(season, seat, move), also, guesses[0]))
        extra = np.zeros(len(ends))
        if effort > 1 and guesses[0].phase in ("launch", "actions") and guesses[0].time_tiles < WINTER:
            extra[: len(nodes)] = corrections(
                self, nodes, guess, dice, round(FUTURES * effort), keep_thinking
            )
        values = self._over_guesses(ends, extra, guesses, seat)
        best: dict[int, tuple[int, tuple[Json, ...]]] = {}
        for at in np.argsort(-values.worth[:, seat], kind="stable").tolist():
            for first, line in (nodes[at].lines if at < len(nodes) else {-1: tuple(also)}).items():
                best.setdefault(first, (at, line))
        order, lines = map(list, zip(*best.values(), strict=True))
        return candidates_of(lines, Values(values.win[order], values.scores[order]), seat)

    def _over_guesses(self, ends: list[Season], extra: Array, guesses: list[Season], seat: int) -> Values:
        """The ends all come from the first guess. Each other guess shifts a rival's score as it does now.

        `extra` is added to the seat's own score at each end.
        """
        seen = features([*ends, *guesses])
        scores = self.network(seen)[1]
        scores[: len(ends), seat] += extra
        shifts = scores[len(ends) :] - scores[len(ends)]
        shifts[:, seat] = 0
        scores = scores[: len(ends), None] + shifts
        # With nobody left to play the scores are final, and any lead wins.
        worth = self.network.point_worth(seen) * self.network.confidence(seen)
        worth = np.where(seen.playing.any(1, keepdims=True), worth, 100)
        win = self.chances(rounded(scores) * worth[: len(ends), None])
        return Values(rounded(win.mean(1)), rounded(scores.mean(1)))

    def other_draws(self, state: Season, fact: Fact, dice: Random) -> list[tuple[float, Season]]:
        if isinstance(fact, facts.DemandDealt):
            deals = (deal_demand(fact.deal, Chance(str(dice.random()), ())) for _ in range(DEALS))
            return [(1 / DEALS, self.game.evolve(state, deal)) for deal in deals]
        if not isinstance(fact, facts.TileDrawn | facts.TimeTileDrawn) or fact.space is None:
            return []
        found = []
        for tile, count in sorted(Counter(state.bag).items()):
            at = state.bag.index(tile)
            on_top = replace(state, bag=state.bag[at:] + state.bag[:at])
            time_tile = facts.TimeTileDrawn(state.time_tiles + 1, fact.space)
            drawn = time_tile if tile == TIME else facts.TileDrawn(fact.space, tile)
            found.append((count / len(state.bag), self.game.evolve(on_top, drawn)))
        return found
