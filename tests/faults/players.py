"""Players who keep going through any outage, and remember exactly what the server told them."""

import random
import time
from collections import Counter
from dataclasses import dataclass

from events.canonical import canonical
from tests.faults.client import PATIENCE_SECONDS, Client, from_a_page, from_a_program
from tests.faults.ledger import Game, Sent, check_record, check_words
from tests.faults.tabs import Tab
from tests.support.api import NAMES
from tests.support.games import random_move
from tests.support.live_pages import element, has
from tests.support.servers import wait_until
from tests.support.signing import Key

HOURGLASS = {"type": "hourglass"}


@dataclass(frozen=True)
class Setup:
    game: str
    people: int
    options: dict
    signed: bool = True
    pages: bool = False
    bots: int = 0


SETUPS = [
    Setup("blackrock-city", 3, {"hourglass_seconds": 1}),
    Setup("mare-balticum", 3, {"turn_seconds": 2}, signed=False),
    Setup("blackrock-city", 2, {"hourglass_seconds": 2}, pages=True),
    Setup("mare-balticum", 2, {"bot_pause_ms": 0}, pages=True, bots=1),
]


class Actor:
    """One thread of the load. It goes on until `hurried` is set, and then ends what it has begun."""

    def __init__(self, urls, seed):
        self.client, self.dice = Client(urls), random.Random(seed)
        self.games, self.tally, self.hurried = [], Counter(), False

    def check(self, public_key):
        """Once all the faults are over, so that a late loss shows too."""
        for game in self.games:
            self.tally += check_record(game, self.client.read(f"{game.path}/record"), public_key)
            notes = self.client.read(f"{game.path}/annotations", game.tokens[0])["annotations"]
            asked = {"headers": has("position")}
            page = self.client.insist("GET", f"{game.path}/live?whole_chat=on", [200], asked)[0].text
            names, texts = self.client.read(game.path)["names"], [note["text"] for note in notes]
            self.tally += check_words(game, names, texts, element(page, "chat-lines"))
        return self.tally + Counter({"requests sent again": self.client.repeats})

    def word(self):
        """Also the shape of a cookie's secret."""
        return f"{self.dice.getrandbits(128):032x}"

    def open_table(self, setup):
        """None if an answer was lost that cannot be asked for again."""
        new = {"game": setup.game, "seats": setup.people + setup.bots, "options": setup.options}
        if not (made := self.client.create("/tables", new)):
            return None
        game = Game(made["id"], made["seed_commitment"], [], names=[*NAMES[: setup.people]])
        for name in game.names:
            key, token = Key(self.word()), self.word()
            if setup.pages:
                self.client.press(f"{game.path}/seats", token, name=name, nonce=key.public)
            elif seat := self.client.create(f"{game.path}/seats", {"name": name, "nonce": key.public}):
                token = seat["token"]
            else:
                return None
            game.tokens.append(token)
            game.keys += [key] * setup.signed
        for _ in range(setup.bots):
            if not self.client.create(f"{game.path}/seats", {"bot": "easy"}, made["host_token"]):
                return None
        self.games.append(game)
        return game

    def move(self, game, own, move):
        """`own` is the mover's view."""
        seat, signed = own["seat"], game.keys[own["seat"]].signed(own, move) if game.keys else None
        body = {"move": move, "prompt": own["prompt"], "key": self.word(), "signed": signed}
        request = from_a_program(game.tokens[seat], body)
        answer, _ = self.client.insist("POST", f"/api/v1{game.path}/moves", [200, 409], request)
        if answer.status_code == 200:
            game.moves.append(Sent(seat, move, answer.json()["receipt"], signed and signed["signature"]))

    def move_on_a_page(self, game, own, move):
        seat, signed = own["seat"], game.keys[own["seat"]].signed(own, move)
        form = {"move": canonical(move).decode(), "prompt": own["prompt"], "picks": ""}
        form |= {"signed_seq": signed["seq"], "signature": signed["signature"]}
        request = from_a_page(game.tokens[seat], **form)
        answer, repeated = self.client.insist("POST", f"{game.path}/moves?seat={seat}", [204, 409], request)
        if answer.status_code == 204 or repeated:
            game.moves.append(Sent(seat, move, None, signed["signature"], answer.status_code == 204))


class Player(Actor):
    """Holds every person's seat at one table after another."""

    def __init__(self, urls, number, seed=0, pause=0.05):
        super().__init__(urls, f"{seed} player {number}")
        self.setup, self.pause, self.tabs = SETUPS[number % len(SETUPS)], pause, {}

    def play(self):
        while not (self.hurried and self.games):
            if game := self.open_table(self.setup):
                seats = [*range(self.setup.people), None] if self.setup.pages else []
                self.tabs = {seat: Tab(self.dice.choice(self.client.urls), game, seat) for seat in seats}
                try:
                    self._play_out(game)
                finally:
                    for tab in self.tabs.values():
                        tab.close()

    def _play_out(self, game):
        while (view := self.client.read(game.path))["status"] == "playing":
            # Nobody moves on a board that they cannot see, so a page that is left stale stops the game.
            for tab in self.tabs.values():
                tab.shows(view["seq"])
            self._take_turn(game, view)
        for tab in self.tabs.values():
            tab.must_end_as_a_fresh_one()
            self.tally.update({"pages that ended as fresh ones": 1, "pages' sockets opened": tab.connections})

    def _take_turn(self, game, view):
        seat, deadlines = view["waiting_for"][0], view["deadlines"]
        if seat >= self.setup.people:
            return wait_until(lambda: self.client.read(game.path)["seq"] > view["seq"], PATIENCE_SECONDS, 0.1)
        if not self.hurried:
            time.sleep(self.pause)
            if deadlines["hourglass"] and self.dice.random() < 0.7:
                return self._sit_out(game, "hourglass", view)
            if deadlines["turn"] and self.dice.random() < 0.05:
                return self._sit_out(game, "turn", view)
            if not game.notes or self.dice.random() < 0.15:
                self._write(game, view["seq"])
            if "hourglass_seconds" in self.setup.options and self.dice.random() < 0.5:
                seat = (seat + 1) % len(game.tokens)
        own = self.client.read(game.path, game.tokens[seat])
        if legal := [move for move in own["legal"] if not (self.hurried and move == HOURGLASS)]:
            # Doing nothing is the quickest way to the end.
            idle = [move for move in legal if self.hurried and move["type"] in ("pass", "end_turn")]
            send = self.move_on_a_page if self.tabs else self.move
            send(game, own, idle[0] if idle else random_move(legal, self.dice))
        return None

    def _write(self, game, seq):
        note, line, token = self.word(), self.word(), game.tokens[0]
        request = from_a_program(token, {"seq": seq, "text": note, "key": self.word()})
        self.client.insist("POST", f"/api/v1{game.path}/annotations", [201], request)
        game.notes.append(note)
        said = self.client.once("POST", f"{game.path}/chat?seat=0", [204], from_a_page(token, text=line))
        game.chat[line] = said is not None

    def _sit_out(self, game, timer, view):
        """Reading applies no deadline."""
        deadline = view["deadlines"][timer]
        game.awaited.append((timer, deadline, view["seq"]))
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while (view := self.client.read(game.path))["deadlines"][timer] == deadline:
            assert time.monotonic() < gives_up, f"the {timer} timer of {game.id} never fired"
            time.sleep(max((deadline - view["now"]) / 1000, 0.1))
