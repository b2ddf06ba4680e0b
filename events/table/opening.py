"""A table's first event. A branch's position may come from a file, so it is checked before it is trusted."""

from typing import Any

import msgspec

from events.canonical import Json, canonical
from events.chance import commitment
from events.game import Game
from events.refusal import N_, Refusal
from events.table.facts import TableCreated


def opening_fact(
    game: Game[Any], seats: int, options: Json, seed: str, position: Json | None
) -> TableCreated:
    if seats not in game.seats:
        template = N_("This game is for %(least)s to %(most)s players.")
        raise Refusal(None, template, least=game.seats[0], most=game.seats[-1])
    if position is not None and (part := _unsound_part(game, seats, options, position)):
        raise Refusal(None, N_("Play cannot begin from this position: “%(part)s” is not sound."), part=part)
    return TableCreated(game.id, game.rules_version, seats, options, commitment(seed), position)


def _unsound_part(game: Game[Any], seats: int, options: Json, position: Json) -> str | None:
    try:
        state = msgspec.convert(position, game.state_type)
    except msgspec.ValidationError:
        return "position"
    # Also refuses extra fields, in which anyone's words could ride along.
    if canonical(game.to_branch(state)) != canonical(position):
        return "position"
    return next((part for part, is_sound in game.soundness(state, seats, options) if not is_sound), None)
