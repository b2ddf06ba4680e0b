"""Suggest a move: the easy bot's choice for a player, made from that player's own view.

It is kept beside the chain. Anyone may know that it was asked for, but only its player what it said.
"""

import msgspec
from msgspec.structs import replace

from events.bots import choose
from events.canonical import Json
from events.errors import Conflict, StalePrompt
from events.people.caller import Caller
from events.people.decide import decide
from events.people.settings import take_suggestion
from events.refusal import N_
from events.table.view import Log, view
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import commands, people
from service.play.bots.moving import private_dice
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


def suggest(ctx: Context, table_id: str, caller: Caller, player: str | None, prompt: str) -> Json:
    """Asked again at the same decision, it gives the same move and leaves no second line in the log."""
    move: Json = {}

    def decided(stored: StoredTable, now: int) -> Change | None:
        nonlocal move
        draft = decide(
            people.draft_of(ctx, stored, caller, now), lambda draft: take_suggestion(draft, player)
        )
        seat, history = caller.seat_as(stored.roster, player), stored.history
        _must_be_deciding(stored, seat, prompt)
        if known := current_move(given(ctx, stored), stored, seat):
            move = known
            return None
        # The randomness is secret, or a rival could work out the suggestion.
        move = choose("easy", view(history, seat), Log(history, seat), private_dice(), lambda: False)
        kept = _stored_suggestions(ctx, table_id).append(
            Suggestion(history.last.seq, now, seat, prompt, move)
        )
        change = people.change_of(ctx, stored, draft)
        return change and replace(change, writes=[*change.writes, kept])

    commands.perform(ctx, table_id, decided)
    return move


def given(ctx: Context, stored: StoredTable) -> list[Suggestion]:
    """Oldest first."""
    return _stored_suggestions(ctx, stored.id).all() if stored.roster.people.has_suggestions else []


def current_move(suggestions: list[Suggestion], stored: StoredTable, seat: int) -> Json | None:
    """The move that was suggested for the decision which this seat has before it."""
    table = stored.table
    latest = next((each for each in reversed(suggestions) if each.seat == seat), None)
    is_current = latest and latest.prompt == table.prompt(seat) and latest.move in table.legal(seat)
    return latest.move if latest and is_current and not table.bots[seat] else None


def _must_be_deciding(stored: StoredTable, seat: int, prompt: str) -> None:
    table = stored.table
    if table.status != "playing" or seat not in table.waiting_for or table.bots[seat]:
        raise Conflict(N_("You have no move to make just now."))
    if prompt != table.prompt(seat):
        raise StalePrompt(N_("The game moved on before that arrived. Look at the table, and decide again."))


def _stored_suggestions(ctx: Context, table_id: str) -> Items[Suggestion]:
    return ctx.side_store.items(keys.suggestions(table_id), Suggestion)
