"""Random tables at which people join, vanish, lose devices, cheat, vote, resign and dispute.

The simulation knows who really holds each device, which the rules never do. A failure names its seed, and
TIMEGLAS_SEED=that repeats it alone. TIMEGLAS_TABLES sets how many are played.
"""

import os
from collections import Counter
from contextlib import suppress
from functools import reduce
from random import Random

import msgspec

from events.canonical import canonical
from events.people import devices, disputes, facts, leaving, lobby, settings
from events.people.caller import Caller
from events.people.reducer import evolve
from events.people.state import HOST, Dispute, People
from events.refusal import WordedError
from events.table.commands import Move
from tests.support.people import MINUTE, OPERATOR, Room

TABLES = int(os.environ.get("TIMEGLAS_TABLES", 400))
DEEDS = 60


class Evening:
    def __init__(self, seed):
        self.dice = Random(seed)
        self.persons = [f"p{number}" for number in range(self.dice.randint(2, 4))]
        self.owner, self.browsers = {}, {person: [] for person in self.persons}
        self.said, self.first_agreed, self.left, self.seen = {}, {}, set(), Counter()
        browsers = [*map(self.new_browser, self.persons)]
        # Over the API the host has a token of its own, which nothing ties to their seat.
        host = browsers[0] if self.dice.random() < 0.6 else self.new_browser("p0")
        self.room = Room(host, len(self.persons), hourglass_seconds=None)
        for person, browser in zip(self.persons, browsers, strict=True):
            self.room.act(browser, lobby.join, person, f"Name of {person}", "")
            self.room.connect(person)

    def new_browser(self, person):
        token = f"secret {len(self.owner)}"
        self.owner[token] = person
        self.browsers[person].append(Caller((token,)))
        return self.browsers[person][-1]

    def person_at(self, device):
        return self.owner[self.room.roster.tokens[device]]

    def do(self, person, caller, command, *arguments):
        """Whether the rules allowed it. What followed is checked either way."""
        room, before = self.room, (self.room.roster, self.room.history)
        try:
            room.act(caller, command, *arguments)
        except WordedError:
            return False
        if caller is not OPERATOR and not caller.is_among(tuple(before[0].token_hashes)):
            is_settled = len(room.people.proposals) < len(before[0].people.proposals)
            assert is_settled or room.roster.entries == before[0].entries, "a stranger grew the stream"
        self.check(person, caller, *before)
        return True

    def wait(self, ms):
        before = self.room.roster, self.room.history
        self.room.wait(ms)
        self.check(None, Caller(), *before)

    def deed(self):
        dice, room = self.dice, self.room
        person = dice.choice(self.persons)
        caller = dice.choice(self.browsers[person] or [self.new_browser(person)])
        held = [room.people.seats[seat].id for seat in room.seats_of(caller)]
        own, anyone = dice.choice(held or [person]), dice.choice(self.persons)
        deeds = (self.ask, self.answer, self.answer, self.judge, self.leave, self.dispute, self.live)
        dice.choice(deeds)(person, caller, own, anyone)

    def ask(self, person, caller, own, anyone):
        asker = self.new_browser(person) if self.dice.random() < 0.8 else caller
        self.do(person, asker, devices.ask, self.dice.choice([anyone, anyone, person, HOST]), "1234")

    def answer(self, person, caller, own, anyone):
        for request in self.room.roster.requests[: self.dice.randint(1, 2)]:
            if request not in self.room.roster.requests:
                continue
            is_honest = self.person_at(request.device) == request.members[0]
            if is_honest and self.dice.random() < 0.1:
                self.do(None, OPERATOR, devices.answer, request.id, True)
            elif self.dice.random() < 0.85:
                self.agreeing(person, request.id, caller, devices.answer, request.id, True)
            else:
                self.do(person, caller, devices.answer, request.id, False)

    def agreeing(self, person, question, caller, command, *arguments):
        self.said.setdefault(question, set()).add(person)
        self.first_agreed.setdefault(question, self.room.now)
        self.do(person, caller, command, *arguments)

    def judge(self, person, caller, own, anyone):
        if self.dice.random() < 0.3:
            self.do(person, caller, devices.share, own, self.new_browser(person).token_hashes[0])
        for admission, members in devices.provisional(self.room.people).items():
            newcomer = next(device for device, came in members[0].devices.items() if came == admission)
            # Nobody accepts a device that is not their own.
            accepts = self.person_at(newcomer) == person and self.dice.random() < 0.7
            self.do(person, caller, devices.judge, admission, "shut-out")
            self.do(person, caller, devices.judge, admission, "accept" if accepts else "remove")
            break

    def leave(self, person, caller, own, anyone):
        chance = self.dice.random()
        if chance < 0.35:
            self.agreeing(person, "abandon", caller, leaving.vote_to_abandon, own, True)
        elif chance < 0.5:
            seat = self.dice.choice([own, anyone])
            self.left |= {person} if seat == person else set()
            self.do(person, caller, leaving.hand_over, seat, "easy")
        elif chance < 0.65:
            self.do(person, caller, leaving.take_back, self.dice.choice([own, anyone]))
        elif chance < 0.95:
            self.do(person, caller, leaving.vote_for_bot, anyone, self.dice.random() < 0.5)
        else:
            self.do(person, caller, leaving.resign, own)

    def dispute(self, person, caller, own, anyone):
        room, dice = self.room, self.dice
        dispute = dice.choice([*room.people.disputes, None])
        proposal = dispute and disputes.proposal_in(room.people, dispute)
        if dispute is None:
            last = room.history.last
            raised = Dispute(f"d{len(room.people.disputes)}", last.seq, room.now, None, last.step)
            self.do(person, caller, disputes.raise_dispute, own, raised, "Words in a dispute")
        elif proposal and dice.random() < 0.7:
            self.agreeing(person, proposal.id, caller, disputes.consent, own, dispute, proposal.id, True)
        elif dice.random() < 0.3:
            self.do(person, caller, disputes.erase_words, dispute, dice.choice(["reason", "ruling"]))
        else:
            verdict, annuls = dice.choice([("upheld", False), ("upheld", True), ("rejected", False)])
            self.do(person, caller, disputes.rule, dispute, verdict, "Words in a dispute", annuls)

    def live(self, person, caller, own, anyone):
        room, chance = self.room, self.dice.random()
        if chance < 0.4:
            self.wait(self.dice.choice([1, 4, 5, 31]) * MINUTE)
        elif chance < 0.65:
            room.connect(person, self.dice.random() < 0.3)
        elif chance < 0.75:
            self.browsers[person] = []
            room.connect(person, False)
        elif chance < 0.8:
            self.do(person, caller, settings.set_listed, self.dice.random() < 0.5)
        else:
            self.move(room.seats_of(caller))

    def move(self, seats):
        room = self.room
        for seat in room.table.waiting_for:
            if room.table.bots[seat] or seat in seats:
                legal = room.table.legal(seat)
                move = next((move for move in legal if move["type"] == "pass"), legal[0])
                by = "bot" if room.table.bots[seat] else "player"
                room.history = room.history.after(Move(seat, move, by), room.now)
                return True
        return False

    def check(self, person, caller, roster, history):
        room = self.room
        for entry in room.roster.entries[len(roster.entries) :]:
            fact = entry.fact
            self.seen[type(fact).__name__] += 1
            if isinstance(fact, facts.DeviceAdmitted) and caller is not OPERATOR:
                has_waited = room.now >= self.first_agreed[fact.admission.id] + room.wait_ms
                assert has_waited or len(self.said[fact.admission.id]) >= 2, "one person let a device in"
                self.seen["at once"] += not has_waited
            if isinstance(fact, facts.BotCalledIn):
                seat = room.roster.seat_of(fact.member)
                assert room.now >= history.events[history.table.prompts[seat] - 1].at + room.wait_ms
            if isinstance(fact, facts.WordsErased) and fact.by == "author":
                assert room.people.disputes[fact.dispute].authors[fact.text] in (person, HOST)
        for seat in set(room.table.resigned) - set(history.table.resigned):
            assert self.persons[seat] == person, "someone resigned another's seat"
        if room.table.status == "abandoned" != history.table.status:
            self.seen["abandoned"] += 1
            playing = {one for seat, one in enumerate(self.persons) if seat not in room.table.resigned}
            assert playing - self.left <= self.said["abandon"], "abandoned without someone's consent"
        if caller is not OPERATOR:
            for was in (*roster.people.seats, roster.people.opener):
                assert was.trusted <= room.people.member(was.id).trusted, "an earlier device was shut out"

    def finish(self):
        """One person remains, who may have lost every device. The others never answer."""
        room, person = self.room, self.dice.choice(self.persons)
        for other in self.persons:
            room.connect(other, other == person)
        own = [b for b in self.browsers[person] if room.roster.seat_of(person) in room.seats_of(b)]
        if not own:
            for request in room.roster.requests:
                self.do(None, OPERATOR, devices.answer, request.id, False)
            own = [self.new_browser(person)]
            assert self.do(person, own[0], devices.ask, person, "1234")
            assert self.do(None, OPERATOR, devices.answer, room.roster.requests[-1].id, True)
        while not room.table.has_ended:
            if not self.move(room.seats_of(own[0])):
                self.wait(room.wait_ms)
                for seat in room.table.waiting_for:
                    if not room.table.bots[seat] and seat not in room.seats_of(own[0]):
                        assert self.do(person, own[0], leaving.vote_for_bot, self.persons[seat]), (
                            "the table is stuck"
                        )

    def must_be_its_events(self):
        entries = self.room.roster.entries
        stored = canonical(entries)
        assert (
            reduce(evolve, msgspec.json.decode(stored, type=list[facts.Entry]), People()) == self.room.people
        )
        assert not any(private in stored for private in (b"Name of", b"secret", b"Words in"))


def test_nobody_takes_a_seat_or_ends_a_game_alone_and_every_table_can_be_finished():
    seeds, seen = range(TABLES), Counter()
    with suppress(KeyError):
        seeds = [int(os.environ["TIMEGLAS_SEED"])]
    for seed in seeds:
        try:
            evening = Evening(seed)
            for _ in range(DEEDS):
                evening.deed()
            evening.finish()
            evening.must_be_its_events()
        except Exception as error:
            error.add_note(f"TIMEGLAS_SEED={seed}")
            raise
        seen += evening.seen
    if len(seeds) > 1:
        kinds = ("at once", "abandoned", "DeviceAdmitted", "AdmissionAccepted", "AdmissionRevoked")
        kinds += ("DevicesShutOut", "BotCalledIn", "SeatLeftToBot", "HostChanged", "WordsErased")
        assert [kind for kind in kinds if not seen[kind]] == []
