"""A table of bots on a real store, with a clock that the script moves."""

import random
from dataclasses import dataclass

from events.bots import choose
from events.games import GAMES
from events.people.caller import Caller
from events.table.commands import Move, Start
from events.table.history import History
from events.table.view import Log, view
from service.model.stored_table import StoredTable
from service.play import commands
from tests.support.games import seed_from
from tests.support.people import roster_of

OPENING_TIME = 1_767_294_000_000
NAMES = ("Bot A", "Bot B", "Bot C")
HOST = Caller.holding("the host")


class Stage:
    def __init__(self, ctx, game_id, levels, seed):
        self.ctx, self.id, self.now = ctx, f"sample-{game_id}", OPENING_TIME
        self.dice, self.pauses = random.Random(seed), random.Random(seed)
        ctx.clock.now = lambda: self.now
        game, seats = GAMES[game_id], len(levels)
        history = History.begin(self.id, seed_from(seed), game, seats, game.options.load({}), self.now)
        history = history.after(Start(("",) * seats, levels), self.now)
        ctx.store.create(StoredTable(self.id, history, roster_of(history, NAMES, NAMES, "the host")))

    @property
    def stored(self):
        return self.ctx.store.load(self.id)

    @property
    def history(self):
        return self.stored.history

    @property
    def table(self):
        return self.history.table

    def wait(self, milliseconds):
        self.now += milliseconds

    def choice(self):
        history, seat = self.history, self.table.waiting_for[0]
        return seat, choose(
            self.table.bots[seat], view(history, seat), Log(history, seat), self.dice, lambda: True
        )

    def move(self, seat, move):
        self.wait(self.pauses.randrange(1500, 6000))
        commands.command(self.ctx, self.id, lambda stored: Move(seat, move, "bot"))

    def play(self, until=lambda: False):
        while not self.table.has_ended and not until():
            self.move(*self.choice())
        return self


@dataclass(frozen=True)
class Step:
    """One step, with the game's state on both sides of it."""

    earlier: History
    events: tuple
    after: object

    @property
    def before(self):
        return self.earlier.table.state

    @property
    def first(self):
        return self.events[0]

    @property
    def name(self):
        return NAMES[self.first.seat]

    def fact(self, kind):
        return next((event.data for event in self.events if event.type == kind), None)

    def instead(self, move):
        """The step that another move would have made."""
        other = self.earlier.after(Move(self.first.seat, move, "bot"), self.first.at)
        return steps_of(other)[-1]


def steps_of(history):
    return [
        Step(history.until(events[0].seq - 1), events, history.positions[events[0].step - 1].state)
        for events in history.steps()[1:]
    ]


def near(steps, step, share):
    """Higher for a step near that share of the game, so that the notes are spread over it."""
    return -abs(step.first.step - share * len(steps))


def listed(items):
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def counted(number, noun):
    return f"{number} {noun}{'s' * (number != 1)}"
