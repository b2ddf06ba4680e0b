"""Decides every command at a table: it returns the facts, or raises a Refusal."""

from typing import Any

from events.chance import Chance
from events.facts import Fact, GameEnded
from events.game import Draft
from events.refusal import N_, Refusal
from events.table import commands, facts
from events.table.commands import Command, Move
from events.table.pausing import is_unattended
from events.table.state import UNDOS_A_TURN, Table
from events.table.timers import CLOCK_MOVES, can_give_back, length_ms, overdue


def decide(table: Table, command: Command, now: int, seed: str) -> list[Fact]:
    if table.status == "abandoned":
        raise Refusal(None, N_("This game was abandoned."))
    if table.has_ended:
        raise Refusal(table.game.over_rule, N_("The game is over."))
    if isinstance(command, commands.Restore):
        return [facts.TableRestored()]
    respect_timers(table, command, now)
    if isinstance(command, commands.Abandon):
        return [facts.TableAbandoned(None)]
    if isinstance(command, commands.Start):
        return _start(table, command, seed)
    if table.status == "open":
        raise Refusal(None, N_("The game has not started yet."))
    if not 0 <= getattr(command, "seat", 0) < len(table.nonces):
        raise Refusal(None, N_("There is no such seat at this table."))

    hourglass = table.game.hourglass
    match command:
        case Move():
            return _move(table, command, now, seed)
        case commands.ExpireHourglass() if hourglass:
            return _step(table, hourglass.run_out(table.state))
        case commands.ReverseExpiry(seq) if hourglass and seq in table.expiries:
            return hourglass.make_good(table.state, table.expiries[seq]).facts
        case commands.RestartTimer(timer) if table.next_deadline:
            return [facts.TimerRestarted(timer, table.next_deadline[0], now + length_ms(table, timer))]
        case commands.GiveTimeBack(since, until):
            return [facts.TimeGivenBack(since, until)]
        case commands.Pause(reason):
            return [_pause(table, reason)]
        case commands.Resume():
            if not (table.pause or table.pause_waits):
                raise Refusal(None, N_("The table is not paused."))
            return [facts.TableResumed()]
        case commands.Undo(seat):
            return [_undo(table, seat)]
        case commands.HandOver(seat, bot):
            _must_not_have_resigned(table, seat)
            if (bot is None) == (table.bots[seat] is None):
                raise Refusal(
                    None, N_("A bot has this seat already.") if bot else N_("No bot has this seat.")
                )
            return [facts.SeatHandedOver(seat, bot)]
        case commands.Resign(seat):
            _must_not_have_resigned(table, seat)
            return [facts.PlayerResigned(seat)]
        case commands.ReissueLink(seat):
            return [facts.LinkReissued(seat)]
    raise Refusal(None, N_("There is no such expiry to reverse."))


def respect_timers(table: Table, command: Command, now: int) -> None:
    if isinstance(command, commands.GiveTimeBack):
        if not can_give_back(table, command.since, command.until, now):
            raise Refusal(None, N_("No timer lost that time."))
        return
    if table.pause and isinstance(command, Move | commands.Undo):
        is_a_persons = not isinstance(command, Move) or command.by == "player"
        if table.is_halted or not is_a_persons:
            raise Refusal(None, N_("The table is paused."))
    due = overdue(table, now)
    by_clock = command.by == "clock" if isinstance(command, Move) else command == commands.Pause("unattended")
    if due is not None and due != (CLOCK_MOVES if by_clock else command):
        raise Refusal(None, N_("A deadline has passed, and that comes first."))
    if due is None and (by_clock or isinstance(command, commands.ExpireHourglass | commands.RestartTimer)):
        raise Refusal(None, N_("No timer has run out."))


def _start(table: Table, command: commands.Start, seed: str) -> list[Fact]:
    if table.status != "open":
        raise Refusal(None, N_("The game has started already."))
    game, players = table.game, len(command.nonces)
    least = game.seats.start if table.branch is None else table.seats
    if not least <= players <= table.seats or len(command.bots) != players:
        raise Refusal(None, N_("This table needs %(least)s players to start."), least=least)
    chance = Chance(seed, command.nonces)
    if table.branch is None:
        draft = game.set_up(game.blank(players, table.options), chance)
    else:
        draft = game.resume(table.branch_state, chance)
    return [facts.GameStarted(command.nonces, command.bots), *draft.facts]


def _move(table: Table, command: Move, now: int, seed: str) -> list[Fact]:
    seat = command.seat
    if command.by == "player" and table.bots[seat]:
        _must_not_have_resigned(table, seat)
        raise Refusal(None, N_("A bot is playing this seat: take it back first."))
    if command.by == "bot" and not table.bots[seat]:
        raise Refusal(None, N_("No bot has this seat."))
    if command.by == "clock" and seat not in table.waiting_for:
        raise Refusal(None, N_("No timer has run out."))
    draft = table.game.decide(table.state, seat, command.move, now, Chance(seed, table.nonces))
    return _step(table, draft)


def _step(table: Table, draft: Draft[Any]) -> list[Fact]:
    """What the game decided, and what the table adds to it."""
    if isinstance(draft.facts[-1], GameEnded):
        return _without_resigned_winners(table, draft)
    if table.pause_waits and table.game.hourglass and not table.game.hourglass.runs(draft.state):
        return [*draft.facts, facts.TablePaused("asked")]
    return draft.facts


def _pause(table: Table, reason: facts.PauseReason) -> Fact:
    if reason == "unattended":
        if not is_unattended(table):
            raise Refusal(None, N_("A table pauses itself only when a seat's turn clock runs out twice."))
    elif table.is_halted or table.pause_waits:
        raise Refusal(None, N_("The table is paused."))
    elif table.hourglass_deadline is not None:
        return facts.PauseAsked()
    return facts.TablePaused(reason)


def _without_resigned_winners(table: Table, draft: Draft[Any]) -> list[Fact]:
    if not table.resigned:
        return draft.facts
    contenders = [seat for seat in range(len(table.nonces)) if seat not in table.resigned]
    return [*draft.facts[:-1], GameEnded(table.game.result(draft.state, contenders))]


def _undo(table: Table, seat: int) -> Fact:
    if table.can_undo(seat):
        return facts.ActionUndone(seat, table.earlier[-1].step)
    if not table.undos_left and seat in table.waiting_for:
        raise Refusal(None, N_("A turn has at most %(limit)s undos."), limit=UNDOS_A_TURN)
    raise Refusal(None, N_("You have nothing to undo: only your own actions can be, until your turn ends."))


def _must_not_have_resigned(table: Table, seat: int) -> None:
    if seat in table.resigned:
        raise Refusal(None, N_("This seat has resigned."))
