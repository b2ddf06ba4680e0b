"""Players who close the page, and come back only when a notice says that it is their turn."""

import time
from collections import Counter

from service.notices.sending import PAUSES_MS
from tests.faults.client import PATIENCE_SECONDS
from tests.faults.players import Actor, Setup
from tests.support.disputes import PASS

SETUP = Setup("blackrock-city", 2, {}, pages=True)
AT_ONCE = 8
TURN, END = "Ann, it is your turn.", "The game is over. See how it went."
LONGEST_SECONDS = PATIENCE_SECONDS + sum(PAUSES_MS) / 1000
"""Each fault that cuts a try short puts the next one further off."""


class Absentees(Actor):
    """Ann begins each game. Her turn's notice takes 30 s, so in a hurry only the end's is waited for."""

    def __init__(self, urls, push, seed=0, pause=4):
        super().__init__(urls, f"{seed} absentees")
        self.push, self.pause, self.inboxes = push, pause, {}
        self.waits = {}
        """By table: the game, the notice that it waits for, and since when."""

    def play(self):
        next_at = 0
        while self.waits or not (self.hurried and self.games):
            has_room = sum(body == TURN for _, body, _ in self.waits.values()) < AT_ONCE
            if not self.games or (has_room and not self.hurried and time.monotonic() >= next_at):
                self._begin()
                next_at = time.monotonic() + self.pause
            for waiting in [*self.waits.values()]:
                self._look(*waiting)
            time.sleep(0.1)

    def check(self, public_key):
        for table_id, inbox in self.inboxes.items():
            assert {notice["tag"] for notice in inbox.notices} == {table_id}
            told = Counter(_plain(inbox))
            # A worker that dies between a post and its note of it posts again. The tag makes them one.
            self.tally["notices posted again"] += told[TURN] + told[END] - len(told.keys() & {TURN, END})
            assert told[END] <= len(PAUSES_MS) + 1, f"{table_id} told of its end {told[END]} times"
        return super().check(public_key)

    def _begin(self):
        if game := self.open_table(SETUP):
            self.inboxes[game.id] = self.push.inbox()
            self.client.press("/notices", game.tokens[0], **self.inboxes[game.id].subscription)
            self.waits[game.id] = game, TURN, time.monotonic()

    def _look(self, game, body, since):
        has_come = body in _plain(self.inboxes[game.id])
        assert has_come or time.monotonic() < since + LONGEST_SECONDS, f"{game.id} never told: {body}"
        self.tally["notices of a turn" if body == TURN else "notices of an end"] += has_come
        if body == END and has_come:
            del self.waits[game.id]
        elif body == TURN and (has_come or self.hurried):
            while (view := self.client.read(game.path))["status"] == "playing":
                self.move(game, self.client.read(game.path, game.tokens[view["waiting_for"][0]]), PASS)
            self.waits[game.id] = game, END, time.monotonic()


def _plain(inbox):
    """Without the marks that isolate a name."""
    return [body.replace("\u2068", "").replace("\u2069", "") for body in inbox.bodies]
