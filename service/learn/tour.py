"""How far the player of a five-minute tour has come. It follows from what has happened at their table."""

from dataclasses import dataclass
from typing import Literal

from events.canonical import Json
from events.chain import Event
from events.errors import Conflict, Forbidden
from events.games import GAMES
from events.people.caller import Caller
from events.refusal import N_
from service.audit import disputes
from service.context import Context
from service.model.bot_turns import hourglass_turner
from service.model.stored_table import StoredTable
from service.play import refusal_log
from service.play.bots.moving import turn_hourglass
from service.review.notes import note_store

GAME = next(game for game in GAMES.values() if game.hourglass)
SEATS = 2
OPTIONS: Json = {"hourglass_seconds": 5, "bot_pause_ms": 200}
SEAT = 0
"""The person's."""

Stage = Literal["play", "cue", "sand", "late", "dispute", "rule", "finish", "annotate", "verify"]


@dataclass(frozen=True)
class Progress:
    stage: Stage
    move: Json | None = None
    prompt: str | None = None
    """With `move`: one that was open to the player until the sand ran out."""
    refusal: str | None = None
    seq: int | None = None
    """What to dispute, if the chance to be late has gone."""
    dispute: str | None = None


def is_touring(stored: StoredTable, caller: Caller) -> bool:
    return stored.roster.kind == "tour" and SEAT in caller.seats(stored.roster)


def progress(ctx: Context, stored: StoredTable, caller: Caller) -> Progress:
    table = stored.table
    if not table.nonces:
        return Progress("play")
    cases = disputes.cases(ctx, stored)
    if not cases:
        return _towards_a_dispute(ctx, stored)
    if not any(case.ruling for case in cases):
        return Progress("rule", dispute=cases[0].dispute.id)
    if not table.has_ended:
        return Progress("finish")
    has_written = any(
        note.token_hash in caller.token_hashes for note in note_store.visible(ctx, stored, caller)
    )
    return Progress("verify" if has_written else "annotate")


def _towards_a_dispute(ctx: Context, stored: StoredTable) -> Progress:
    history, table = stored.history, stored.table
    for seq in table.expiries:
        before = history.until(seq - 1).table
        if SEAT in before.waiting_for:
            prompt = before.prompt(SEAT)
            late = (one for one in refusal_log.of_seat(ctx, stored, SEAT) if one.seq >= seq)
            if refused := next((one for one in late if one.prompt == prompt), None):
                return Progress("dispute", refusal=refused.id)
            if not table.has_ended:
                return Progress("late", move=before.legal(SEAT)[0], prompt=prompt)
    if table.hourglass_deadline is not None and SEAT in table.waiting_for:
        return Progress("sand")
    moves = [event for event in history.events if _is_own_move(event)]
    cannot_be_timed = SEAT in table.waiting_for and not table.bots[SEAT] and not may_cue(stored)
    if table.has_ended or (moves and cannot_be_timed):
        return Progress("dispute", seq=(moves or history.events)[-1].seq)
    return Progress("cue" if moves else "play")


def _is_own_move(event: Event) -> bool:
    return "move" in event.data and event.seat == SEAT


def may_cue(stored: StoredTable) -> bool:
    return hourglass_turner(stored) is not None


def cue_hourglass(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    stored = ctx.store.load(table_id)
    if not is_touring(stored, caller):
        raise Forbidden(N_("You can tell the bot what to do only in your own tour."))
    if not may_cue(stored):
        raise Conflict(N_("The bot cannot turn the hourglass just now."))
    return turn_hourglass(ctx, stored)
