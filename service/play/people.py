"""The people's commands take the same path as a move. This gives their rules the time, presence and texts."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, Concatenate, ParamSpec

from marshmallow import ValidationError
from msgspec.structs import replace

from events.canonical import Json, canonical
from events.errors import Malformed, NotFound
from events.game import Game
from events.people import facts
from events.people.caller import Caller
from events.people.decide import Command, decide
from events.people.disputes import text_id
from events.people.draft import Draft, InTournament, Situation, wait_ms
from events.people.roster import Roster
from events.refusal import N_
from events.table.history import History
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.play import commands
from service.play.attestations import Ruling, attest
from service.play.deadlines import now_at
from service.play.signed_moves import Signing
from service.store import keys
from service.store.kinds import Named
from service.store.tables import Change
from service.store.writes import Write

P = ParamSpec("P")

SIGNED_RULING = "+ruling"


def act(
    ctx: Context,
    table_id: str,
    caller: Caller,
    command: Callable[Concatenate[Draft, P], object],
    *arguments: P.args,
    **more: P.kwargs,
) -> StoredTable:
    return act_signed(ctx, table_id, caller, lambda draft: command(draft, *arguments, **more), None)


def act_signed(
    ctx: Context, table_id: str, caller: Caller, command: Command, signature: Signing | None
) -> StoredTable:
    """The signature is kept if the command turns out to be its seat's own."""
    erases = False

    def decided(stored: StoredTable, now: int) -> Change | None:
        nonlocal erases
        draft = decide(draft_of(ctx, stored, caller, now), command)
        erases = is_erasing(stored.roster, draft)
        change = change_of(ctx, stored, draft)
        if signature and change and change.events and (seat := change.events[0].seat) is not None:
            return replace(change, writes=[*change.writes, *signature(stored, seat, change.events)])
        return change

    stored = commands.perform(ctx, table_id, decided)
    if erases:
        ctx.side_store.schedule_aof_rewrite()
    return stored


def draft_of(
    ctx: Context,
    stored: StoredTable,
    caller: Caller,
    now: int | None = None,
    tournament: StoredTournament | None = None,
) -> Draft:
    """Also for asking the rules what the caller may do. `tournament` saves reading the table's own."""

    def in_tournament() -> InTournament | None:
        if placement := stored.roster.placement:
            with suppress(NotFound):
                whole = tournament or ctx.tournaments.load(placement.tournament)
                return InTournament(whole.roster, whole.tournament.players.keys() - whole.tournament.present)
        return None

    situation = Situation(
        now or now_at(ctx, stored),
        wait_ms(stored.table.options),
        lambda: new_id(8),
        lambda: ctx.hub.presence.last_seen(stored.id),
        in_tournament,
        words_of(ctx, stored.id).get,
        partial(downtime, ctx),
    )
    return Draft(stored.roster, stored.history, caller, situation)


def downtime(ctx: Context, since: int) -> int:
    return sum(until - start for start, until in ctx.outages.between(since, ctx.clock.now()))


def change_of(ctx: Context, stored: StoredTable, draft: Draft) -> Change | None:
    events = draft.history.events[len(stored.history.events) :]
    if draft.roster == stored.roster:
        return Change(events) if events else None
    return Change(events, draft.roster, [*word_writes(ctx, stored, draft)])


def is_erasing(before: Roster, draft: Draft) -> bool:
    after = draft.roster
    names = (after.member_names.get(member, name) != name for member, name in before.member_names.items())
    return None in draft.words.values() or before.name not in ("", after.name) or any(names)


def words_of(ctx: Context, table_id: str) -> Named[str]:
    """The texts and the signed evidence that the people's events refer to."""
    return ctx.side_store.named(keys.words(table_id), str)


def word_writes(ctx: Context, stored: StoredTable, draft: Draft) -> Iterator[Write]:
    words = words_of(ctx, stored.id)
    for text, said in draft.words.items():
        yield words.remove(text) if said is None else words.put(text, said)
    new = (entry.fact for entry in draft.roster.entries[len(stored.roster.entries) :])
    passed = {fact.proposal for fact in new if isinstance(fact, facts.ProposalClosed) and fact.passed}
    for dispute in draft.people.disputes.values():
        if dispute.ruling and dispute.ruling.id in passed and (terms := dispute.terms):
            ruling = Ruling(
                at=draft.now,
                seq=dispute.seq,
                verdict=terms.verdict,
                annuls=terms.annuls,
                dispute=dispute.id,
                disputer=dispute.seat,
                by=terms.by,
                seats=terms.seats,
                agreed=tuple(draft.roster.seats_of(dispute.ruling.said(True))),
                evidence=dispute.evidence,
            )
            signed = canonical([attest(ctx, stored, ruling)]).decode()
            yield words.put(text_id(dispute.id, SIGNED_RULING), signed)


def blank_table(
    ctx: Context, game: Game[Any], seats: int, options: Json, position: Json | None = None, id: str = ""
) -> StoredTable:
    """With a fresh seed, and no people yet. `position` makes it a branch."""
    if seats not in game.seats:
        message = N_("%(game)s is for %(least)s to %(most)s seats.")
        raise Malformed(message, game=game.title, least=game.seats[0], most=game.seats[-1])
    try:
        options = game.options.load(options)
    except ValidationError as error:
        raise Malformed.by(error, "options") from None
    table_id, seed = id or new_id(), secrets.token_hex(32)
    history = History.begin(table_id, seed, game, seats, options, ctx.clock.now(), position)
    return StoredTable(table_id, history, Roster())


def open_table(ctx: Context, blank: StoredTable, caller: Caller, begin: Command) -> StoredTable:
    """`begin` adds the table's first people's events. If its id is taken, that table is returned."""
    draft = decide(draft_of(ctx, blank, caller), begin)
    return ctx.store.create(StoredTable(blank.id, draft.history, draft.roster)) or ctx.store.load(blank.id)
