"""Many games at once, by the game's own rules, with what each position turned out to be worth."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from events.bots.network import Features
from events.chance import Chance

OPTIONS = {
    "blackrock-city": lambda dice: {"hourglass_seconds": None},
    "mare-balticum": lambda dice: {"shifting_demand": dice.random() < 0.3, "contracts": dice.random() < 0.3},
}


@dataclass
class Playout:
    state: Any
    chance: Chance
    whims: list[float]
    """For each seat, how often it plays something other than its best move."""
    path: list[Any] = field(default_factory=list)
    passed_over: dict[int, Any] = field(default_factory=dict)
    """By place in the path, where the best move would have led when another was played."""
    draws: list[Any] = field(default_factory=list)
    """For each draw: the place in the path before it, the position after it, and what could have come."""

    def play(self, evaluator, seat, move, after, dice):
        game, state = evaluator.game, self.state
        draft = game.decide(state, seat, move, 0, self.chance)
        self.path += [state] if after == draft.state else [state, after]
        self.state = draft.state
        for fact in draft.facts if any(fact.by_chance for fact in draft.facts) else ():
            others, state = evaluator.other_draws(state, fact, dice), game.evolve(state, fact)
            if others:
                self.draws.append((len(self.path) - 1, state, others))

    def luck(self, evaluator):
        """For each place in the path, what the draws that followed it added to the values."""
        luck = np.zeros((len(self.path), 2, len(self.whims)), np.float32)
        terms = [(at, 1, drawn) for at, drawn, _ in self.draws]
        terms += [(at, -likelihood, state) for at, _, others in self.draws for likelihood, state in others]
        if terms:
            places, weights, states = zip(*terms, strict=True)
            values = np.stack(evaluator.values(states), 1)
            np.add.at(luck, np.array(places), np.array(weights, np.float32)[:, None, None] * values)
        return luck


def deal(game, seats, dice, whim):
    """Now and then one seat plays wildly, so that the network also knows the positions that people reach."""
    chance, whims = Chance(str(dice.getrandbits(64)), ()), [whim] * seats
    if whim and dice.random() < 0.15:
        whims[dice.randrange(seats)] = 0.6
    return Playout(game.set_up(game.blank(seats, OPTIONS[game.id](dice)), chance).state, chance, whims)


def by_instinct(evaluator, instinct, playouts, dice):
    """The easy bot's games, which teach an untrained network sooner than its own would."""
    game = evaluator.game
    for playout in playouts:
        while waiting := game.waiting_for(playout.state):
            seat = dice.choice(waiting)
            is_whim = dice.random() < 0.1
            move = (
                dice.choice(game.legal(playout.state, seat))
                if is_whim
                else instinct(playout.state, seat, dice)
            )
            playout.play(evaluator, seat, move, evaluator.after(playout.state, seat, move), dice)


def by_network(evaluator, instinct, playouts, dice):
    """Each seat takes the option that looks best, with no search. All the games' options are one batch."""
    game = evaluator.game
    while playouts := [playout for playout in playouts if game.waiting_for(playout.state)]:
        seats = [dice.choice(game.waiting_for(playout.state)) for playout in playouts]
        options = [
            evaluator.options(playout.state, seat) for playout, seat in zip(playouts, seats, strict=True)
        ]
        worth = evaluator.first_thoughts(
            [state for some in options for _, state in some],
            [seat for seat, some in zip(seats, options, strict=True) for _ in some],
        )
        at = 0
        for playout, seat, some in zip(playouts, seats, options, strict=True):
            own, at = worth[at : at + len(some)], at + len(some)
            move, after = best = some[own.argmax()]
            # Tokens, which seats choose at the same time, are few and weighty. They need more trying out.
            if dice.random() < playout.whims[seat] * (4 if len(game.waiting_for(playout.state)) > 1 else 1):
                runner_up = some[dice.choice(np.argsort(-own, kind="stable")[:4].tolist())][0]
                anything = dice.choice(game.legal(playout.state, seat))
                move = dice.choice([runner_up, runner_up, instinct(playout.state, seat, dice), anything])
                after = evaluator.after(playout.state, seat, move)
                if move != best[0]:
                    playout.passed_over[len(playout.path)] = best[1]
            playout.play(evaluator, seat, move, after, dice)


def lessons(evaluator, playouts, trace):
    """(features, chances, scores) of every position, by TD(λ).

    No position is blamed for a whim. Taking the luck out keeps the mean, and removes most of the noise.
    """
    parts = []
    for playout in playouts:
        length = len(playout.path)
        states = [*playout.path, playout.state, *playout.passed_over.values()]
        features = evaluator.features(states)
        values = np.stack(evaluator.values_from(states, features), 1)
        best = dict(zip(playout.passed_over, values[length + 1 :], strict=True))
        found, luck = values[: length + 1].copy(), playout.luck(evaluator)
        for at in reversed(range(length)):
            later = trace * found[at + 1] + (1 - trace) * values[at + 1]
            found[at] = best[at] if at in best else later - luck[at]
        parts.append([column[:length] for column in (*features, found[:, 0], found[:, 1])])
    return joined(parts)


def joined(parts):
    *features, win, scores = map(np.concatenate, zip(*parts, strict=True))
    return Features(*features), win, scores
