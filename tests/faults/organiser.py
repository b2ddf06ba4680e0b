"""One tournament after another, run from its pages through any outage. Someone joins before each round."""

import time

from tests.faults.client import from_a_program
from tests.faults.ledger import Game
from tests.faults.players import Actor
from tests.support.disputes import PASS, bid
from tests.support.signing import Key
from tests.support.tournaments import PEOPLE

ROUNDS = 3
NEW = {"name": "Club night", "game": "blackrock-city", "table_size": 2}


class Organiser(Actor):
    def __init__(self, urls, seed=0, pause=0.2):
        super().__init__(urls, f"{seed} organiser")
        self.pause, self.nights = pause, {}
        """By path: its people's secrets by name, and each round's tables as they were first shown."""

    def play(self):
        while not (self.hurried and self.nights):
            if made := self.client.create("/tournaments", NEW):
                self._run(f"/tournaments/{made['id']}", made["host_token"])

    def check(self, public_key):
        for path, (secrets, rounds) in self.nights.items():
            check_night(self.client.read(path), [*secrets], rounds)
            self.tally.update({"tournaments": 1, "tournaments' joins": len(secrets), "rounds": len(rounds)})
        return super().check(public_key)

    def _run(self, path, host):
        secrets, rounds = self.nights[path] = {}, []
        while len(rounds) < ROUNDS and not (self.hurried and rounds):
            for name in PEOPLE[len(secrets) : 2 * len(rounds) + 2]:
                secrets[name] = self.word()
                self.client.press(f"{path}/players", secrets[name], name=name)
            self.client.press(f"{path}/rounds", host, number=len(rounds) + 1)
            night = self.client.read(path)
            names = {player["id"]: player["name"] for player in night["players"]}
            rounds.append({table["id"]: table["players"] for table in night["rounds"][-1]["tables"]})
            for table_id, players in rounds[-1].items():
                self._play_table(table_id, {names[player]: secrets[names[player]] for player in players})
        self.client.press(f"{path}/end", host)

    def _play_table(self, table_id, secrets):
        commitment = self.client.read(f"/tables/{table_id}")["seed_commitment"]
        game = Game(table_id, commitment, [*secrets.values()], names=[*secrets])
        self.games.append(game)
        for token in game.tokens:
            game.keys.append(Key(self.word()))
            request = from_a_program(token, {"nonce": game.keys[-1].public})
            answer, repeated = self.client.insist("POST", f"/api/v1{game.path}/seats", [201, 409], request)
            assert answer.status_code == 201 or repeated, answer.text
        while (view := self.client.read(game.path))["status"] == "playing":
            time.sleep(0 if self.hurried else self.pause)
            own = self.client.read(game.path, game.tokens[view["waiting_for"][0]])
            self.move(game, own, PASS if game.moves else bid(2))


def check_night(night, names, rounds):
    """Two join before each round, and all play in it."""
    assert [player["name"] for player in night["players"]] == names, "a join is lost or doubled"
    seated = [{table["id"]: table["players"] for table in each["tables"]} for each in night["rounds"]]
    assert seated == rounds, "a round is lost or doubled"
    assert {table["status"] for each in night["rounds"] for table in each["tables"]} == {"finished"}
    games = {row["name"]: row["games"] for row in night["standings"]}
    assert games == {name: len(rounds) - at // 2 for at, name in enumerate(names)}, (
        "a result is lost or doubled"
    )
    assert night["ended"]
