"""A table's people with no store: time and presence are plain values."""

from itertools import count

from events.games import GAMES
from events.people import decide, lobby
from events.people.caller import Caller, hash_token
from events.people.draft import Draft, Situation, wait_ms
from events.people.roster import Roster
from events.people.state import HOST, Member, People, Settings
from events.table.history import History

MINUTE = 60_000
OPERATOR = Caller(("operator's secret",), operates=True)


def device(name):
    return Caller((f"secret of {name}",))


class Room:
    def __init__(self, host, seats, game="blackrock-city", **options):
        self.now, self.seen, self.words, self.roster, self._ids = 10**12, {}, {}, Roster(), count()
        options = GAMES[game].options.load(options)
        self.history = History.begin("table", "0" * 64, GAMES[game], seats, options, self.now)
        self.wait_ms = wait_ms(options)
        self.act(host, lobby.begin, People())

    @classmethod
    def of(cls, *names, host=None, **options):
        """A started game. Members' ids are their names, and the first hosts unless `host` does."""
        room = cls(device(host or names[0]), len(names), **options)
        for name in names:
            room.act(device(name), lobby.join, name, f"The name of {name}", f"nonce {len(room.people.seats)}")
        return room

    @property
    def people(self):
        return self.roster.people

    @property
    def table(self):
        return self.history.table

    def draft(self, caller):
        situation = Situation(
            self.now, self.wait_ms, lambda: f"id{next(self._ids)}", lambda: self.seen, words=self.words.get
        )
        return Draft(self.roster, self.history, caller, situation)

    def act(self, caller, command, *arguments, **more):
        draft = decide.decide(self.draft(caller), lambda draft: command(draft, *arguments, **more))
        self.roster, self.history = draft.roster, draft.history
        self.words.update(draft.words)

    def wait(self, ms):
        """Those who are connected stay so."""
        self.seen = {member: at + ms if at >= self.now else at for member, at in self.seen.items()}
        self.now += ms
        self.act(Caller(), decide.wait)

    def connect(self, member, is_there=True):
        self.seen[member] = self.now + (1 if is_there else -1)

    def seats_of(self, caller):
        return caller.seats(self.roster)


def roster_of(
    history, names=(), tokens=(), host=None, kind="game", listed=False, suggestions=False, **private
):
    """For a history that was not played through a lobby. `tokens` and `host` are secrets."""
    started = next((table for table in history.positions if table.nonces), history.table)
    hashes = {f"device{number}": hash_token(token) for number, token in enumerate(tokens)}
    hashes |= {"hosts": hash_token(host)} if host else {}
    seats = tuple(
        Member(f"player{seat}", {f"device{seat}": ""} if tokens else {}, nonce=nonce, bot=started.bots[seat])
        for seat, nonce in enumerate(started.nonces[: len(names)])
    )
    roster = Roster(
        member_names={one.id: name for one, name in zip(seats, names, strict=False)}, tokens=hashes, **private
    )
    draft = Draft(roster, history.until(1), Caller(), Situation(history.events[0].at, 0, str))
    lobby.begin(
        draft,
        People(
            kind,
            Settings(listed, suggestions=suggestions),
            seats,
            Member(HOST, {"hosts": ""} if host else {}),
        ),
    )
    return draft.roster
