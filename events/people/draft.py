"""The input of a rule about people, and the events that it has decided on so far."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Forbidden
from events.fields import LONG_TURN_SECONDS
from events.people.caller import Caller
from events.people.facts import Answered, Entry, Fact, link
from events.people.roster import Roster
from events.people.state import HOST, OPERATOR, Answer, Member, People
from events.refusal import N_
from events.table.commands import Command
from events.table.history import History
from events.table.state import Table

SHORT_WAIT_MS, LONG_WAIT_MS = 300_000, 86_400_000


def wait_ms(options: Json) -> int:
    """How long someone has to say no, before others may act on their seat."""
    return LONG_WAIT_MS if (options.get("turn_seconds") or 0) >= LONG_TURN_SECONDS else SHORT_WAIT_MS


@dataclass(frozen=True)
class InTournament:
    roster: Roster
    gone: Collection[str] = ()
    """The players who have left it."""
    others: Callable[[str], Sequence[str]] = lambda member: ()
    """Those who have a say in letting a device in for that player, or for the organiser."""


@dataclass(frozen=True)
class Situation:
    """Time, presence and new ids, which no event holds. A function is called only if a rule needs it."""

    now: int
    wait_ms: int
    new_id: Callable[[], str]
    last_seen: Callable[[], Mapping[str, int]] = dict
    """By member. For one who is connected, the time is in the future."""
    tournament: Callable[[], InTournament | None] = lambda: None
    words: Callable[[str], str | None] = lambda text: None
    downtime: Callable[[int], int] = lambda since: 0
    """How long the server has been down since then. No wait counts that, as nobody could answer."""


@dataclass
class Draft:
    roster: Roster
    game: History | None
    """None for a tournament's own people."""
    caller: Caller
    situation: Situation
    words: dict[str, str | None] = field(default_factory=dict)
    """Texts to store, or with None to erase."""
    by: str | None = None
    """The member who acts, where a rule has found which."""
    is_essential: bool = False
    """Whether the command is exempt from the limit on events, as one is that a game needs in order to end."""

    @property
    def people(self) -> People:
        return self.roster.people

    @property
    def history(self) -> History:
        assert self.game
        return self.game

    @property
    def table(self) -> Table:
        return self.history.table

    @property
    def now(self) -> int:
        return self.situation.now

    @cached_property
    def last_seen(self) -> Mapping[str, int]:
        return self.situation.last_seen()

    @cached_property
    def tournament(self) -> InTournament | None:
        return self.situation.tournament()

    def is_connected(self, member: str) -> bool:
        return self.last_seen.get(member, 0) >= self.now

    def has_waited(self, since: int | None) -> bool:
        # The downtime is read from the store, so the test that needs none comes first.
        return (
            since is not None
            and self.now - since >= self.situation.wait_ms
            and self.now >= self.wait_ends(since)
        )

    def wait_ends(self, since: int) -> int:
        return since + self.situation.downtime(since) + self.situation.wait_ms

    # The caller

    @property
    def devices(self) -> set[str]:
        return {one for one, token in self.roster.tokens.items() if token in self.caller.token_hashes}

    @property
    def held(self) -> list[str]:
        """The members whose seats the caller's device holds, covered ones too."""
        return [self.people.seats[seat].id for seat in self.caller.held_seats(self.roster)]

    @property
    def hosts(self) -> bool:
        return self.caller.is_among(self.roster.hosts)

    @property
    def actor(self) -> str:
        own = self.held[:1] or [self.people.host] * self.hosts or [OPERATOR] * self.caller.operates or [""]
        return own[0] if self.by is None else self.by

    @cached_property
    def is_impartial(self) -> bool:
        """The operator, or an organiser who does not play and was not let in by others. Neither waits."""
        if self.caller.operates or not self.tournament:
            return self.caller.operates
        whole = Draft(self.tournament.roster, None, self.caller, self.situation)
        return whole.is_trusted(HOST) and not whole.held and not whole.people.sharing([HOST])

    @property
    def office(self) -> str:
        """The id under which an impartial caller acts."""
        return OPERATOR if self.caller.operates else HOST

    def is_trusted(self, member_id: str) -> bool:
        """Whether the caller is that member, on a device that is not provisional."""
        member = self.people.member(member_id)
        return bool(member and member.trusted & self.devices)

    def must_be_trusted(self, member: str) -> None:
        if not self.is_trusted(member):
            raise Forbidden(
                N_("Others let this device in, so it cannot do that until an earlier one accepts it.")
            )

    def act_as(self, member: str | None) -> tuple[int, Member]:
        """The seat of that member, which the caller must hold."""
        seat = self.caller.seat_as(self.roster, member)
        self.by = member
        return seat, self.people.seats[seat]

    @property
    def playing(self) -> list[str]:
        """The people who have neither resigned nor chosen to leave their seat to a bot."""
        resigned = self.table.resigned
        seats = ((seat, one) for seat, one in enumerate(self.people.seats) if not (one.bot or one.is_vacant))
        return [one.id for seat, one in seats if not one.left and seat not in resigned]

    def in_seat_order(self, members: Collection[str]) -> tuple[str, ...]:
        return tuple(one.id for one in (*self.people.seats, self.people.opener) if one.id in members)

    # Deciding

    def add(self, fact: Fact) -> None:
        entries, game = self.roster.entries, self.game
        after, game_hash, seed = (game.last.seq, game.last.hash, game.seed) if game else (0, "", "")
        at = max(self.now, entries[-1].at) if entries else self.now
        entry = Entry(len(entries) + 1, at, after, game_hash, self.actor, fact)
        hash = link(seed, entries[-1].hash if entries else "people", entry)
        self.roster = self.roster.extended([replace(entry, hash=hash)])

    def step(self, command: Command) -> None:
        """Adds a step to the game's own chain."""
        self.game = self.history.after(command, self.now)

    def device(self, token_hash: str | None = None) -> str:
        """The id of that secret's device, or of the caller's."""
        token_hash, tokens = token_hash or self.caller.token_hashes[0], self.roster.tokens
        device = next((one for one in tokens if tokens[one] == token_hash), None) or self.situation.new_id()
        self.roster = replace(self.roster, tokens=tokens | {device: token_hash})
        return device

    def answer(self, proposal: str, members: Sequence[str], agrees: bool | None) -> None:
        """With None, the answer is withdrawn. A provisional device cannot change an earlier one's."""
        was, voice = self.people.proposals[proposal].answers, min(self.people.sharing(members) or members)
        answers: dict[str, Answer | None] = {}
        for member in members:
            provisional, old = not self.is_trusted(member), was.get(member)
            new = None if agrees is None else Answer(agrees, voice, provisional)
            if new != old and not (provisional and old and not old.provisional):
                answers[member] = new
        if answers:
            self.add(Answered(proposal, answers))
