"""From a new table to its start: seats are taken, left and reordered."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from events.chance import NONCE
from events.errors import Conflict, Forbidden, Malformed, TableFull, TooMany
from events.people import facts
from events.people.draft import SHORT_WAIT_MS, Draft
from events.people.names import BOT_NAMES, name_key
from events.people.roster import Roster
from events.people.state import HOST, Member, People, vacancy
from events.refusal import N_
from events.table.commands import Abandon, Start
from events.table.facts import BotLevel

EVENTS_A_LOBBY = 1000


def begin(draft: Draft, people: People) -> None:
    """Adds the first event. The caller becomes the host, unless `people` have one."""
    if draft.caller.token_hashes and not people.opener.devices and people.host == HOST:
        people = replace(people, opener=Member(HOST, {draft.device(): ""}))
    draft.add(facts.Opened(people))


def begin_branch(draft: Draft, people: People, labels: Sequence[str]) -> None:
    """The seats are fixed, and named by their labels. In solo play the caller holds them all."""
    own = {draft.device(): ""} if people.kind == "solo" else {}
    seats = tuple(replace(vacancy(seat), devices=own) for seat in range(draft.table.seats))
    draft.roster = replace(draft.roster, member_names=dict(zip((s.id for s in seats), labels, strict=False)))
    begin(draft, replace(people, seats=seats, has_fixed_seats=True))


def begin_rematch(draft: Draft, last: Roster) -> None:
    """The same people and devices, with the start seat moved on."""
    was, asked = last.people, tuple(last.players[seat].id for seat in draft.caller.seats(last))
    seats = tuple(for_new_game(member) for member in (*was.seats[1:], *was.seats[:1]))
    passed = tuple(replace(device, holder=None, since=0) for device in last.passed)
    title = "" if last.placement else last.name
    draft.roster = Roster(name=title, member_names=last.member_names, tokens=last.tokens, passed=passed)
    settings = replace(was.settings, guests=None)
    begin(draft, People("game", settings, seats, was.opener, was.host, rematch_by=asked))


def for_new_game(member: Member) -> Member:
    """The member, not yet ready: another game has another commitment, and so needs another nonce."""
    return replace(member, nonce="" if member.bot else None, minded=False, left=False)


def join(draft: Draft, member: str, name: str, nonce: str | None, seat: int | None = None) -> None:
    """With no nonce, the seat is kept until they are ready."""
    # A form that is sent twice has the same nonce, and takes one seat.
    if not (nonce and any(one.nonce == nonce and one.id in draft.held for one in draft.people.seats)):
        seat = _free_seat(draft, seat) if draft.game else None
        draft.by, draft.roster = member, draft.roster.with_name(member, name)
        draft.add(facts.Joined(Member(member, {draft.device(): ""}, nonce=_checked(nonce)), seat))


def must_be_new_name(roster: Roster, member: str, name: str) -> None:
    others = (one for one in roster.players if one.id != member and (one.token_hashes or one.bot))
    if roster.seat_of(member) is not None and any(name_key(name) == name_key(one.name) for one in others):
        raise Conflict(N_("Someone at this table has that name. Add an initial, or choose another."))


def add_bot(draft: Draft, level: BotLevel, seat: int | None = None) -> None:
    must_run_lobby(draft)
    _seat_bot(draft, level, _free_seat(draft, seat))


def fill_with_bots(draft: Draft, seats: int, level: BotLevel = "easy") -> None:
    while len(draft.people.seats) < seats:
        _seat_bot(draft, level, None)


def get_ready(draft: Draft, nonces: Mapping[str, str]) -> None:
    for member, nonce in nonces.items():
        draft.act_as(member)
        _must_be_open(draft)
        if draft.tournament and member in draft.tournament.gone:
            raise Conflict(N_("You have left this tournament."))
        draft.add(facts.GotReady(member, _checked(nonce) or ""))


def free_seat(draft: Draft, member: str) -> None:
    """A player leaves, or whoever runs the lobby frees their seat."""
    if _movable_seat(draft, member) not in draft.caller.seats(draft.roster):
        must_run_lobby(draft)
    _drop(draft, [member])


def choose_starter(draft: Draft, member: str) -> None:
    must_run_lobby(draft)
    if _movable_seat(draft, member) and not draft.people.has_fixed_seats:
        draft.add(facts.StarterChosen(member))


def start_with_those_present(draft: Draft) -> None:
    must_run_lobby(draft)
    _must_be_open(draft)
    if draft.tournament:
        raise Conflict(N_("A tournament’s seats are changed from its own page."))
    _drop(draft, [member.id for member in draft.people.seats if member.nonce is None])
    _start(draft)


def start_without_missing(draft: Draft) -> None:
    """Starts a tournament's table with those who are ready, or abandons it if nobody is."""
    gone = draft.tournament.gone if draft.tournament else ()
    missing = [member.id for member in draft.people.seats if member.nonce is None or member.id in gone]
    if all(member.bot or member.id in missing for member in draft.people.seats):
        draft.step(Abandon("idle"))
        return
    for member in missing:
        draft.add(facts.SeatFreed(member))
    fill_with_bots(draft, draft.table.game.seats[0])
    _start(draft)


def seat_entrant(draft: Draft, tournament: Roster, member_id: str, seat: int | None = None) -> None:
    """A tournament's player gets a seat, with all of their devices."""
    member = tournament.people.member(member_id)
    assert member
    roster = draft.roster.with_name(member_id, tournament.member_names[member_id])
    draft.roster = replace(roster, tokens=roster.tokens | tournament.tokens)
    draft.add(facts.Joined(for_new_game(member), seat))


def runs_lobby(draft: Draft) -> bool:
    """The host, whoever opened this rematch, and any of its players once the host is away."""
    if draft.caller.hosts(draft.roster):
        return True
    if not draft.held or draft.tournament:
        return False
    if any(member in draft.people.rematch_by for member in draft.held):
        return True
    # The host of a slow game gets as long as a turn to gather its players.
    patience = max(SHORT_WAIT_MS, (draft.table.options["turn_seconds"] or 0) * 1000)
    hosts = (HOST, *draft.people.sharing([draft.people.host]))
    return draft.now >= draft.history.events[0].at + patience and all(
        draft.last_seen.get(host, 0) + SHORT_WAIT_MS <= draft.now for host in hosts
    )


def must_run_lobby(draft: Draft) -> None:
    if not runs_lobby(draft):
        raise Forbidden(N_("Only the table's host may do that."))


def settle(draft: Draft) -> None:
    """The game starts when every seat is ready. Nobody waits for someone who has left the tournament."""
    seats, table = draft.people.seats, draft.table
    if table.status != "open":
        return
    if draft.tournament:
        gone = draft.tournament.gone
        if all(member.nonce is not None or member.id in gone for member in seats):
            start_without_missing(draft)
    elif sum(member.nonce is not None for member in seats) == table.seats:
        _start(draft)


def _start(draft: Draft) -> None:
    seats = [member for member in draft.people.seats if member.nonce is not None]
    draft.step(Start(tuple(member.nonce or "" for member in seats), tuple(member.bot for member in seats)))


def _drop(draft: Draft, members: Sequence[str]) -> None:
    """Frees these seats. If the host's is among them, someone who stays becomes the host."""
    host, hosts, actor = draft.people.host, draft.hosts, draft.actor
    hosts_seats = draft.people.sharing([host])
    draft.by = actor
    for member in members:
        draft.add(facts.SeatFreed(member))
    is_left_out = hosts_seats and set(hosts_seats) <= set(members) and not hosts and draft.held
    if is_left_out or host in members:
        draft.add(facts.HostChanged([*draft.held, *draft.playing, HOST][0]))


def _seat_bot(draft: Draft, level: BotLevel, seat: int | None) -> None:
    taken = {name_key(name) for name in draft.roster.typed_names}
    name = next(name for name in BOT_NAMES[draft.table.game.id] if name_key(name) not in taken)
    bot = Member(draft.situation.new_id(), nonce="", bot=level)
    draft.roster = draft.roster.with_name(bot.id, name)
    draft.add(facts.Joined(bot, seat))


def _free_seat(draft: Draft, seat: int | None) -> int | None:
    """The vacancy to fill, where seats are fixed."""
    seats = draft.people.seats
    vacant = [number for number, one in enumerate(seats) if one.is_vacant]
    if draft.table.status != "open" or draft.tournament or not (vacant or len(seats) < draft.table.seats):
        raise TableFull(N_("This table is full: there is no seat to take."))
    if len(draft.roster.entries) >= EVENTS_A_LOBBY:
        raise TooMany(N_("Too many have come and gone at this table. Open a new one."))
    if seat is not None and seat not in vacant:
        raise Conflict(N_("Someone has taken that seat."))
    return min(vacant, default=None) if seat is None else seat


def _movable_seat(draft: Draft, member: str) -> int:
    if draft.tournament:
        raise Conflict(N_("A tournament’s seats are changed from its own page."))
    if (seat := draft.roster.seat_of(member)) is None:
        raise Forbidden(N_("There is no such seat at this table."))
    _must_be_open(draft)
    return seat


def _must_be_open(draft: Draft) -> None:
    if draft.table.status != "open":
        raise Conflict(N_("The game has started already."))


def _checked(nonce: str | None) -> str | None:
    if nonce is not None and not NONCE.match(nonce):
        raise Malformed(N_("A nonce is at most 64 printable ASCII characters."))
    return nonce
