"""Whole games with every kind of people's event and pause in them, and the evidence of each."""

import hmac
from contextlib import suppress
from random import Random

import msgspec

from events.canonical import canonical
from events.people import devices, disputes, facts, leaving, lobby, pausing, settings
from events.people.caller import Caller
from events.people.heads import head_at
from events.people.roster import Roster
from events.people.state import Admission, Dispute, Member, People
from events.record.authors import command_starts
from events.refusal import WordedError
from events.table.commands import Move, Pause, Undo
from events.table.pausing import is_unattended
from events.table.timers import CLOCK_MOVES, overdue
from tests.support.games import random_move
from tests.support.people import MINUTE, OPERATOR, Room, device
from tests.support.records import SERVER, record_of
from tests.support.signing import KEYS, PHONE, entry, evidence, own_moves


def as_json(value):
    return msgspec.json.decode(canonical(value))


def receipt_in(room):
    """As a view has it now."""
    history, head = room.history, head_at(room.roster.entries, room.history)
    receipt = SERVER.receipt(history.id, history.last.seq, history.last.hash)
    return receipt | {"people": SERVER.people_head(history.id, *head)} if head else receipt


def rechained(record, people):
    """The record with these people's events, numbered, chained and sealed again, as its operator could."""
    previous, chain = "people", []
    for number, one in enumerate(people, 1):
        body = {name: value for name, value in one.items() if name != "hash"} | {"number": number}
        previous = hmac.digest(record["seed"].encode(), previous.encode() + canonical(body), "sha256").hex()
        chain.append(body | {"hash": previous})
    return SERVER.seal(record | {"people": chain})


def record_in(room, **further):
    rulings = [
        {"seq": one.seq, "seat": one.seat, "attestations": [_ruling(room, one)] if one.terms else []}
        for one in room.people.disputes.values()
    ]
    record = record_of(room.history, disputes=rulings) | {"people": as_json(room.roster.entries)}
    return SERVER.seal(record | {name: items for name, items in further.items() if items})


def _ruling(room, dispute):
    terms, agreed = dispute.terms, room.roster.seats_of(dispute.ruling.said(True))
    said = {"verdict": terms.verdict, "annuls": terms.annuls, "by": terms.by, "seats": list(terms.seats)}
    return SERVER.attest("ruling", room.history.id, room.now, said | {"seq": dispute.seq, "agreed": agreed})


class PeopleGame:
    def __init__(self, seed):
        self.dice = dice = Random(seed)
        game = "mare-balticum" if seed % 5 == 0 else "blackrock-city"
        self.members, self.receipts = [f"m{number}" for number in range(dice.randint(3, 4))], []
        self.room = Room(device("m0"), len(self.members), game, turn_seconds=dice.choice([None, 600, 3600]))
        if seed % 8 == 3:
            self._begin_with_fixed_seats()
        elif seed % 4 == 1:
            self._begin_as_a_rematch()
        else:
            self._begin_in_the_lobby()
        if seed % 8 == 2:
            self._migrate()
        while not self.room.table.has_ended:
            self._deed() if dice.random() < (0.2 if seed % 5 == 0 else 0.75) else self._move()
        for _ in range(8):
            self._dispute(dice.choice(self.members))
        self.receipts.append(receipt_in(self.room))

    def evidence(self):
        history, dice, nonces = self.room.history, self.dice, self.room.table.nonces
        keys = [next(key for key in KEYS if key.public == nonce) for nonce in nonces]

        def signed(events):
            for event in events:
                luck = dice.random()
                if luck < 0.03:
                    yield entry(history, event, PHONE)
                elif luck > 0.06:
                    one = entry(history, event, keys[event.seat])
                    yield {name: value for name, value in one.items() if name != "public_key"}

        commands = [history.events[seq - 1] for seq in command_starts(history.events)]
        further = {"signed_moves": [*signed(own_moves(history))], "signed_commands": [*signed(commands)]}
        kept = {"table": history.id, "receipts": [*self.receipts[:2], self.receipts[-1]]}
        return evidence(record_in(self.room, **further), kept)

    def _begin_in_the_lobby(self):
        room, (*first, last) = self.room, self.members
        room.act(device("a stranger"), lobby.join, "stranger", "Stranger", "")
        room.act(device("m0"), lobby.free_seat, "stranger")
        for member in first:
            self._join(member)
        room.act(device("m0"), lobby.choose_starter, self.dice.choice(first))
        self._join(last)

    def _begin_with_fixed_seats(self):
        """As at a branch, where people choose their seats, and one that is left stays vacant."""
        room, seats = self.room, [*enumerate(self.members)]
        room.roster = Roster()
        room.act(device("m0"), lobby.begin_branch, People(), self.members)
        room.act(device("a stranger"), lobby.join, "stranger", "Stranger", "", 1)
        room.act(device("m0"), lobby.free_seat, "stranger")
        for seat, member in self.dice.sample(seats, len(seats)):
            self._join(member, seat)

    def _join(self, member, seat=None):
        nonce = KEYS[self.members.index(member)].public
        self.room.act(device(member), lobby.join, member, f"Name of {member}", nonce, seat)

    def _begin_as_a_rematch(self):
        """One seat brings a device that was let in at the last game."""
        room, let_in = self.room, Admission("earlier", ("m0", "gone"))
        seats = [Member(member, {member: ""}) for member in self.members]
        seats[1] = Member("m1", {"m1": "", "second": "earlier"}, (let_in,))
        tokens = {one: device(one).token_hashes[0] for one in (*self.members, "second")}
        room.roster = Roster(tokens=tokens, member_names={one: one for one in self.members})
        room.act(device("m0"), lobby.begin, People(seats=tuple(seats)))
        for member, key in zip(self.members, KEYS, strict=False):
            room.act(device(member), lobby.get_ready, {member: key.public})

    def _migrate(self):
        room, people = self.room, self.room.people
        for _ in range(2):
            self._move()
        last, kinds = room.history.last, ("let_in", "thrown_out", "minded_by_host", "suggested", "new_host")
        remarks = tuple(
            facts.Remark(last.seq, last.at, kind, "m1", ("m2",) * (kind == "let_in")) for kind in kinds
        )
        room.roster = room.roster.private
        room.act(Caller(), lambda draft: draft.add(facts.Migrated(people, remarks)))

    def _try(self, caller, command, *arguments):
        with suppress(WordedError):
            self.room.act(caller, command, *arguments)

    def _deed(self):
        dice, room = self.dice, self.room
        own, other = dice.sample(self.members, 2)
        me, request = device(own), next(iter(room.roster.requests), None)
        admission = next(iter(devices.provisional(room.people)), "")
        deeds = [
            (device(dice.random()), devices.ask, other, "1234"),
            *[(me, devices.answer, request and request.id, True)] * 3,
            (
                OPERATOR if dice.random() < 0.3 else me,
                devices.answer,
                request and request.id,
                dice.random() < 0.8,
            ),
            (me, devices.judge, admission, dice.choice(["accept", "remove"])),
            (me, devices.share, own, f"link {dice.random()}"),
            (me, leaving.vote_for_bot, other, True),
            (me, leaving.take_back, own),
            (me, pausing.ask),
            (me, pausing.go_on),
            (me, settings.allow_suggestions, True),
            (me, settings.take_suggestion, own),
            dice.choice(
                [
                    (me, leaving.hand_over, own, "easy"),
                    (me, leaving.resign, own),
                    (me, leaving.vote_to_abandon, own, True),
                    (me, settings.rename, "A table"),
                    (me, settings.erase_name, own),
                ]
            ),
        ]
        if overdue(room.table, room.now):
            self._move()
        elif (luck := dice.random()) < 0.1:
            self._pass_time(6 * MINUTE)
        elif luck < 0.25:
            self._dispute(own)
        else:
            self._try(*dice.choice(deeds))
        self.receipts += [receipt_in(room)] * (dice.random() < 0.1)

    def _dispute(self, own):
        room, dice, last = self.room, self.dice, self.room.history.last
        raised = Dispute(f"d{len(room.people.disputes)}", last.seq, room.now, None, last.step)
        if not (dispute := dice.choice([*room.people.disputes, None])):
            self._try(device(own), disputes.raise_dispute, own, raised, "Words")
        elif proposal := disputes.proposal_in(room.people, dispute):
            self._try(device(own), disputes.consent, own, dispute, proposal.id, True)
        else:
            ruler, verdict = dice.choice([OPERATOR, device("m0")]), dice.choice(["upheld", "rejected"])
            self._try(device(own), disputes.add_statement, own, dispute, "More words")
            self._try(device(own), disputes.erase_words, dispute, "reason")
            self._try(
                ruler, disputes.rule, dispute, verdict, "Words", room.table.has_ended and dice.random() < 0.5
            )

    def _pass_time(self, ms):
        room = self.room
        room.now = min(room.now + ms, (room.table.next_deadline or [room.now + ms])[0])
        self._try(Caller(), lambda draft: None)

    def _move(self):
        room, dice, table = self.room, self.dice, self.room.table
        seat, due = table.waiting_for[0], overdue(table, room.now)
        if table.pause:
            room.now += 400 * MINUTE
            return self._try(device(dice.choice(self.members)), pausing.go_on)
        if due == CLOCK_MOVES:
            by_clock = Move(seat, random_move(table.legal(seat), dice), "clock")
            due = Pause("unattended") if is_unattended(table) else by_clock
        elif not due and table.can_undo(seat) and dice.random() < 0.1:
            due = Undo(seat)
        elif not due:
            seat = dice.choice([seat] * 5 + [one for one in range(len(table.nonces)) if table.legal(one)])
            due = Move(seat, random_move(table.legal(seat), dice), "bot" if table.bots[seat] else "player")
        room.history = room.history.after(due, room.now)
        return None
