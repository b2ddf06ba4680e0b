"""Suggest a move: the easy bot's choice for a player, made from that player's own view.

It is kept beside the chain. Anyone may know that it was asked for, but only its player what it said.
"""

import msgspec
from msgspec.structs import replace

from events.bots import choose
from events.canonical import Json
from events.refusal import N_
from events.table.view import Log, view
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Conflict, Forbidden, StalePrompt
from service.model.roster import Roster
from service.model.seating import RemarkKind
from service.model.stored_table import StoredTable
from service.play.bots.moving import private_dice
from service.play.remarks import remarked
from service.store import keys
from service.store.kinds import Items
from service.store.tables import Change


class Suggestion(msgspec.Struct, frozen=True):
    after: int
    """The table's last `seq` at the time."""
    at: int
    seat: int
    prompt: str
    move: Json
    """A secret of that seat's."""


def are_offered(roster: Roster) -> bool:
    return roster.allows_suggestions or is_alone(roster)


def is_alone(roster: Roster) -> bool:
    """Whether nobody else is affected. In a tournament, a game against bots counts too."""
    return not roster.placement and (roster.solo or sum(not player.bot for player in roster.players) == 1)


def allow(ctx: Context, table_id: str, caller: Caller, allowed: bool) -> StoredTable:
    def decide(stored: StoredTable) -> Change | None:
        caller.must_host(stored.roster)
        if stored.roster.allows_suggestions == allowed:
            return None
        if stored.table.has_ended:
            raise Conflict(N_("The game is over."))
        roster = replace(stored.roster, allows_suggestions=allowed)
        if stored.table.status == "open":
            return Change(roster=roster)
        kind: RemarkKind = "suggestions_on" if allowed else "suggestions_off"
        return remarked(stored, roster, ctx.clock.now(), kind, "")

    return ctx.store.change(table_id, decide)


def suggest(ctx: Context, table_id: str, caller: Caller, player: str | None, prompt: str) -> Json:
    """Asked again at the same decision, it gives the same move and leaves no second line in the log."""
    move: Json = {}

    def decide(stored: StoredTable) -> Change | None:
        nonlocal move
        seat, history = caller.seat_as(stored.roster, player), stored.history
        _must_be_deciding(stored, seat, prompt)
        earlier = given(ctx, stored)
        if known := standing(earlier, stored, seat):
            move = known
            return None
        # Dice that nobody else has, or a rival could work out what was said.
        move = choose("easy", view(history, seat), Log(history, seat), private_dice(), lambda: False)
        kept, new = _kept(ctx, table_id), Suggestion(history.last.seq, ctx.clock.now(), seat, prompt, move)
        # Only the first changes the roster, which makes every page draw its log anew.
        roster = None if stored.roster.has_suggestions else replace(stored.roster, has_suggestions=True)
        return Change((), roster, [kept.append(new)], guards=[kept.has_fewer_than(len(earlier) + 1)])

    ctx.store.change(table_id, decide)
    return move


def given(ctx: Context, stored: StoredTable) -> list[Suggestion]:
    """Oldest first."""
    return _kept(ctx, stored.id).all() if stored.roster.has_suggestions else []


def standing(suggestions: list[Suggestion], stored: StoredTable, seat: int) -> Json | None:
    """The move that was suggested for the decision which this seat has before it."""
    table = stored.table
    latest = next((each for each in reversed(suggestions) if each.seat == seat), None)
    is_current = latest and latest.prompt == table.prompt(seat) and latest.move in table.legal(seat)
    return latest.move if latest and is_current and not table.bots[seat] else None


def _must_be_deciding(stored: StoredTable, seat: int, prompt: str) -> None:
    table = stored.table
    if not are_offered(stored.roster):
        raise Forbidden(N_("The host has not allowed suggestions at this table."))
    if table.status != "playing" or seat not in table.waiting_for or table.bots[seat]:
        raise Conflict(N_("You have no move to make just now."))
    if prompt != table.prompt(seat):
        raise StalePrompt(N_("The game moved on before that arrived. Look at the table, and decide again."))


def _kept(ctx: Context, table_id: str) -> Items[Suggestion]:
    return ctx.beside.items(keys.suggestions(table_id), Suggestion)
