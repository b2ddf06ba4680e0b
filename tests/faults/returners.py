"""Tables at which a device is let in and later judged, and the game is paused and goes on."""

import time
from collections import Counter

from tests.faults.client import from_a_program
from tests.faults.players import Actor, Setup
from tests.support.disputes import PASS

SETUP = Setup("blackrock-city", 3, {"hourglass_seconds": None})


class Returners(Actor):
    def __init__(self, urls, seed=0, pause=0.2):
        super().__init__(urls, f"{seed} returners")
        self.pause, self.verdicts = pause, {}
        """By table: the fact that must have ended its admission."""

    def play(self):
        while not (self.hurried and self.verdicts):
            if game := self.open_table(SETUP):
                if request := self.client.create(f"{game.path}/seats/0/requests", None):
                    self._let_in_and_pause(game, request)
                while (view := self.client.read(game.path))["status"] == "playing":
                    self.move(game, self.client.read(game.path, game.tokens[view["waiting_for"][0]]), PASS)

    def check(self, public_key):
        for table_id, verdict in self.verdicts.items():
            record = self.client.read(f"/tables/{table_id}/record")
            kinds = Counter(one["fact"]["type"] for one in record["people"])
            kinds.update(event["type"] for event in record["events"])
            once = ("DeviceAdmitted", verdict, "TablePaused", "TableResumed")
            assert [kinds[kind] for kind in once] == [1] * 4, f"{table_id} has lost or doubled: {kinds}"
            self.tally.update(("devices let in", "pauses"))
        return super().check(public_key)

    def _let_in_and_pause(self, game, request):
        for token in game.tokens[1:]:
            self._send("POST", f"{game.path}/seat-requests/{request['id']}/agreement", token)
        self._send("POST", f"{game.path}/pause", game.tokens[1])
        view = self.client.read(game.path, request["token"])
        assert (view["seat"], view["paused"]) == (0, True), f"{game.id} has lost an admission or a pause"
        self._send("DELETE", f"{game.path}/pause", game.tokens[1])
        method, verdict = self.dice.choice([("PUT", "AdmissionAccepted"), ("DELETE", "AdmissionRevoked")])
        self._send(method, f"{game.path}/newcomers/{request['id']}", game.tokens[0])
        self.verdicts[game.id] = verdict

    def _send(self, method, path, token):
        """A question that a lost first try has settled is a 404."""
        time.sleep(0 if self.hurried else self.pause)
        answer, repeated = self.client.insist(method, f"/api/v1{path}", [200, 404], from_a_program(token))
        assert answer.status_code == 200 or repeated, f"{method} {path}: {answer.text}"
