"""Where a member's devices are decided: at their table, or in the tournament that it belongs to."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from events.errors import Damaged, NotFound
from events.people import devices, facts, leaving
from events.people.caller import Caller, hash_token
from events.people.decide import Command, decide, wait
from events.people.draft import Draft, InTournament, Situation, wait_ms
from events.people.roster import Request, Roster
from events.people.state import HOST
from events.tournament.facts import Fact
from service.context import Context
from service.model.ids import new_id, new_secret
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place, StoredTournament
from service.play import commands, people
from service.slices import in_slices
from service.store.indexes import rest_write, wake_writes
from service.store.tournaments import TournamentChange


def draft_at(ctx: Context, place: Place, caller: Caller) -> Draft:
    if isinstance(place, StoredTable):
        return people.draft_of(ctx, place, caller)
    tournament = place.tournament

    @cache
    def others(member: str) -> Sequence[str]:
        """Those at their table, or else the players. Once a round is seated, joining alone gives no say."""
        if table_id := place.current_table(member):
            playing = people.draft_of(ctx, ctx.store.load(table_id), caller).playing
            if rivals := [other for other in playing if other != member]:
                return rivals
        seated = {player for each in tournament.rounds for table in each.tables for player in table.players}
        return [player for player in tournament.present if player in seated or not seated]

    def last_seen() -> dict[str, int]:
        tables = {place.current_table(member) for one in place.roster.requests for member in one.members}
        return {who: at for one in tables if one for who, at in ctx.hub.presence.last_seen(one).items()}

    whole = InTournament(place.roster, others=others)
    situation = Situation(
        ctx.clock.now(), wait_ms(tournament.options), partial(new_id, 8), last_seen, lambda: whole
    )
    return Draft(place.roster, None, caller, replace(situation, downtime=partial(people.downtime, ctx)))


def act(ctx: Context, place: Place, caller: Caller, command: Command) -> Place:
    if isinstance(place, StoredTable):
        return people.act(ctx, place.id, caller, command)
    after = ctx.tournaments.change(
        place.id,
        lambda stored: tournament_change(ctx, stored, decide(draft_at(ctx, stored, caller), command)),
    )
    # The pages of its tables show its requests too.
    asked_for = {member for one in (*place.roster.requests, *after.roster.requests) for member in one.members}
    for table in after.tournament.rounds[-1].tables if after.tournament.rounds else ():
        if asked_for & {HOST, *table.players} and after.roster != place.roster:
            with suppress(NotFound):
                ctx.side_store.announce(table.id)
    return after


def tournament_change(
    ctx: Context, stored: StoredTournament, draft: Draft, also: Sequence[Fact] = ()
) -> TournamentChange | None:
    """A member's tables record it in the same write, so that one recovery covers them all."""
    new, at_tables = draft.roster.entries[len(stored.roster.entries) :], []
    members = {e.fact.member for e in new if isinstance(e.fact, facts.DeviceFact | facts.NameErased)}
    # Running games come last, which leaves them the least time to change.
    for table_id, summary in in_slices(
        sorted(stored.summaries.items(), key=lambda one: not one[1].has_ended)
    ):
        if members & {HOST, *summary.players}:
            with suppress(NotFound, Damaged):
                commands.apply_deadlines(ctx, table_id)
                table = ctx.store.load(table_id)
                followed = decide(
                    people.draft_of(ctx, table, Caller(), tournament=stored),
                    partial(devices.follow, tournament=draft.roster, entries=new),
                )
                if change := people.change_of(ctx, table, followed):
                    at_tables.append((table, change))
    return (
        None if draft.roster == stored.roster else TournamentChange(also, draft.roster, at_tables=at_tables)
    )


def places(ctx: Context, place: Place) -> list[Place]:
    """The table's tournament, if any, and then the table. Only format 2 left devices at the table alone."""
    placement = place.roster.placement
    return [ctx.tournaments.load(placement.tournament), place] if placement else [place]


def _responsible_place(ctx: Context, place: Place, knows: Callable[[Roster], object]) -> Place:
    return next((one for one in places(ctx, place) if knows(one.roster)), place)


def ask(ctx: Context, place: Place, caller: Caller, member: str) -> tuple[Place, Request]:
    home = _responsible_place(ctx, place, lambda roster: roster.people.member(member))
    home = act(ctx, home, caller, partial(devices.ask, member=member, code=f"{secrets.randbelow(10_000):04}"))
    own = (one for one in home.roster.requests if home.roster.tokens[one.device] == caller.token_hashes[0])
    return home, next(own)


def answer(ctx: Context, place: Place, caller: Caller, request: str, agrees: bool) -> None:
    home = _responsible_place(ctx, place, lambda roster: request in (one.id for one in roster.requests))
    act(ctx, home, caller, partial(devices.answer, request_id=request, agrees=agrees))


def judge(ctx: Context, place: Place, caller: Caller, admission: str, verdict: devices.Judgement) -> None:
    home = _responsible_place(ctx, place, lambda roster: admission in devices.provisional(roster.people))
    act(ctx, home, caller, partial(devices.judge, admission=admission, verdict=verdict))


def share(ctx: Context, place: Place, caller: Caller, member: str) -> str:
    """A further secret for the caller's own seat."""
    home, secret = (
        _responsible_place(ctx, place, lambda roster: roster.seat_of(member) in caller.held_seats(roster)),
        new_secret(),
    )
    act(ctx, home, caller, partial(devices.share, member_id=member, token_hash=hash_token(secret)))
    return secret


def claim(ctx: Context, place: Place, caller: Caller, secret: str, once: bool = False) -> None:
    home = _responsible_place(ctx, place, lambda roster: hash_token(secret) in roster.token_hashes)
    act(ctx, home, caller, partial(devices.claim, link=hash_token(secret), once=once))


def end_waits(ctx: Context, place_id: str) -> bool:
    """The job that lets a device or a bot in when its wait is over, at a table or in a tournament."""
    place = act(ctx, ctx.tournaments.place(place_id), Caller(), wait)
    draft = draft_at(ctx, place, Caller())
    times = [devices.passes_at(draft, proposal) for proposal in draft.people.proposed("device")]
    times += [leaving.away_from(draft, proposal.members[0]) for proposal in draft.people.proposed("bot")]
    due = min(filter(None, times), default=None)
    writes = wake_writes("waits", place.id, due) if due else [rest_write("waits", place.id)]
    ctx.tournaments.write_if_unchanged(place, writes)  # If it has changed, that has scheduled it anew.
    return True
