"""Players who keep going through any outage, and remember exactly what the server told them."""

import random
import time
from dataclasses import dataclass, field

import httpx

from events.record.verifying import verify_record
from tests.support.api import NAMES, bearing
from tests.support.games import random_move

PATIENCE_SECONDS = 120
HOURGLASS = {"type": "hourglass"}
TABLES = [
    ("blackrock-city", 3, {"hourglass_seconds": 1}),
    ("mare-balticum", 3, {"turn_seconds": 2}),
    ("blackrock-city", 2, {"hourglass_seconds": 2}),
    ("mare-balticum", 4, {}),
]


@dataclass
class Game:
    id: str
    seed_commitment: str
    tokens: list
    acknowledged: list = field(default_factory=list)
    """(seat, move, receipt) for each move that was answered with 200."""
    awaited: list = field(default_factory=list)
    """(timer, deadline) for each timer that was left to run out, with only a worker to notice."""


class Player:
    """Holds every seat at one table after another. `urls` are web processes, used at random."""

    def __init__(self, urls, number, pause=0.05):
        self.urls, self.pause, self.dice = urls, pause, random.Random(number)
        self.table = TABLES[number % len(TABLES)]
        self.http = httpx.Client(timeout=30, trust_env=False, verify=False)
        self.games, self.repeats, self.hurried = [], 0, False

    @property
    def moves(self):
        return sum(len(game.acknowledged) for game in self.games)

    def play(self):
        """Until `hurried` is set, and then to the end of that game."""
        while not (self.hurried and self.games):
            if game := self._sit_down():
                self.games.append(game)
                while (view := self.ask(game, "").json())["status"] == "playing":
                    self._take_turn(game, view)

    def ask(self, game, path, seat=None, body=None):
        """Sends the same request until there is an answer other than 503."""
        token, gives_up = None if seat is None else game.tokens[seat], time.monotonic() + PATIENCE_SECONDS
        while (answer := self._send(f"/tables/{game.id}{path}", body, token)) is None:
            assert time.monotonic() < gives_up, "the server did not come back"
            self.repeats += body is not None
            time.sleep(0.1)
        assert answer.status_code in (200, 409), answer.text
        return answer

    def _send(self, path, body=None, token=None):
        url = f"{self.dice.choice(self.urls)}/api/v1{path}"
        try:
            answer = self.http.request(
                "GET" if body is None else "POST", url, json=body, headers=bearing(token)
            )
        except httpx.TransportError:
            return None
        return None if answer.status_code == 503 else answer

    def _sit_down(self):
        """None if an answer was lost, and a token with it."""
        game, seats, options = self.table
        path, answers = "/tables", []
        for body in [
            {"game": game, "seats": seats, "options": options},
            *({"name": n} for n in NAMES[:seats]),
        ]:
            if (answer := self._send(path, body)) is None:
                time.sleep(0.1)
                return None
            assert answer.status_code == 201, answer.text
            answers.append(answer.json())
            path = f"/tables/{answers[0]['id']}/seats"
        return Game(answers[0]["id"], answers[0]["seed_commitment"], [seat["token"] for seat in answers[1:]])

    def _take_turn(self, game, view):
        seat, deadlines = view["waiting_for"][0], view["deadlines"]
        if not self.hurried:
            time.sleep(self.pause)
            if deadlines["hourglass"] and self.dice.random() < 0.7:
                return self._sit_out(game, "hourglass", deadlines["hourglass"])
            if deadlines["turn"] and self.dice.random() < 0.05:
                return self._sit_out(game, "turn", deadlines["turn"])
            if "hourglass_seconds" in self.table[2] and self.dice.random() < 0.5:
                seat = (seat + 1) % len(game.tokens)
        own = self.ask(game, "", seat).json()
        legal = [move for move in own["legal"] if not (self.hurried and move == HOURGLASS)]
        if legal:
            # Doing nothing is the quickest way to the end.
            idle = [move for move in legal if self.hurried and move["type"] in ("pass", "end_turn")]
            move = idle[0] if idle else random_move(legal, self.dice)
            body = {"move": move, "prompt": own["prompt"], "key": f"{self.dice.getrandbits(64):x}"}
            answer = self.ask(game, "/moves", seat, body)
            if answer.status_code == 200:
                game.acknowledged.append((seat, move, answer.json()["receipt"]))
        return None

    def _sit_out(self, game, timer, deadline):
        """Reading applies no deadline."""
        game.awaited.append((timer, deadline))
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while (view := self.ask(game, "").json())["deadlines"][timer] == deadline:
            assert time.monotonic() < gives_up, f"the {timer} timer of {game.id} never fired"
            time.sleep(max((deadline - view["now"]) / 1000, 0.1))


def check_game(game, record, public_key):
    """Fails unless the record is just what the players were told. Gives how each awaited timer ended."""
    events = record["events"]
    receipts = [receipt for _, _, receipt in game.acknowledged]
    file = {"table": game.id, "seed_commitment": game.seed_commitment, "nonce": None, "receipts": receipts}
    # This decides every step again, so it also finds half a step, and a timer that fired early or twice.
    report = verify_record(record, [file] if receipts else None, public_key)
    assert report.ok, f"{game.id} does not verify: {report.failure}"

    ends = {event["step"]: event["seq"] for event in events}
    played = [
        (e["seat"], e["data"]["move"], ends[e["step"]]) for e in events if e["data"].get("by") == "player"
    ]
    told = [(seat, move, receipt["seq"]) for seat, move, receipt in game.acknowledged]
    assert played == told, f"{game.id} has lost or doubled a move"

    endings = []
    for timer, deadline in game.awaited:
        event = next(event for event in events if event["at"] >= deadline)
        restarted = event["type"] == "TimerRestarted"
        fired = (
            event["type"] == "HourglassRanOut" if timer == "hourglass" else event["data"].get("by") == "clock"
        )
        assert restarted or fired, f"the {timer} timer of {game.id} ended in {event['type']}"
        endings.append("restarted" if restarted else "fired")
    return endings
