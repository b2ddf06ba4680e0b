"""The players' signatures: does each fit its move, and which moves have none?"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from events.canonical import Json, canonical
from events.chain import Event
from events.pace import Pace
from events.record.authors import Author, SignedMove, authors, command_starts
from events.record.cautions import moves_not_signed
from events.record.narrator import Narrator
from events.record.people import PeopleLog
from events.record.redeciding import Replay
from events.record.report import Check, Report, Wording, failed, not_reached, passed, quoted
from events.refusal import N_
from events.signing import is_player_key

NAME = "signed_moves"


def check_signed_moves(
    table_id: str,
    narrator: Narrator,
    play: Replay,
    moves: Iterable[Any],
    commands: Iterable[Any] = (),
    files: Sequence[Json] = (),
    *,
    whole: bool,
    pace: Pace = iter,
) -> tuple[Check | None, dict[int, SignedMove]]:
    """The check, and all the signatures by event. A game with no key has no such check.

    `play` is the replay of the events, which are `whole` if no check has cut them short.
    `files` are players' receipt files, which may name their keys.
    """
    events, nonces = narrator.events, play.table.nonces if play.table else ()
    signed: dict[int, SignedMove] = {}
    used: set[str] = set()
    for field, entries, starts in (
        (NAME, moves, play.prompts),
        ("signed_commands", commands, command_starts(events) if whole else {}),
    ):
        read, fault = _by_event(field, pace(entries))
        for entry in pace(sorted(read.values(), key=lambda entry: entry.event)):
            if whole or entry.event in starts:
                fault = fault or _wrong_signature(table_id, events, nonces, starts, entry, used)
                used.add(entry.signature)
        if fault:
            return fault, {}
        signed |= read
    own_keys = {key for file in files for key in file.get("public_keys", ())}
    if not (signed or own_keys or any(map(is_player_key, nonces))):
        return None, {}
    if not whole:
        return not_reached(NAME), {}
    made = list(authors(pace(events), signed))
    faults = [fault for file in pace(files) if (fault := _not_mine(made, nonces, play.prompts, file))]
    check = Report(tuple(faults)).failure or _summary(narrator, made, own_keys)
    return replace(check, not_signed=tuple(_not_signed(made))), signed


def _by_event(field: str, entries: Iterable[Any]) -> tuple[dict[int, SignedMove], Check | None]:
    signed: dict[int, SignedMove] = {}
    for index, raw in enumerate(entries):
        try:
            entry = msgspec.convert(raw, SignedMove)
        except msgspec.ValidationError:
            template = N_("“%(place)s” does not have the form that a record gives it.")
            return {}, failed(NAME, None, template, place=f"{field}[{index}]")
        if entry.event in signed:
            return {}, failed(NAME, entry.event, N_("Event %(seq)s has more than one signature."))
        signed[entry.event] = entry
    return signed, None


def _wrong_signature(
    table_id: str,
    events: Sequence[Event],
    nonces: Sequence[str],
    starts: Mapping[int, int],
    entry: SignedMove,
    used: Collection[str],
) -> Check | None:
    """`starts` has, for each event that can be signed, the oldest view that it can be signed on."""
    if entry.event not in starts:
        template = N_("There is a player's signature for event %(seq)s, which is no move by a player.")
        return failed(NAME, entry.event, template)
    move = events[entry.event - 1]
    assert move.seat is not None
    if entry.signature in used:
        template = N_("The signature on the move in event %(seq)s was used for an earlier move already.")
    elif not starts[move.seq] <= entry.seq < move.seq:
        template = N_("The signature on the move in event %(seq)s was given for another decision.")
    elif not entry.fits(table_id, events[entry.seq - 1], move, nonces[move.seat]):
        template = N_(
            "The signature on the move in event %(seq)s does not fit: its player signed another move, "
            "or saw another history before it."
        )
    else:
        return None
    return failed(NAME, move.seq, template)


def _not_mine(
    moves: Sequence[Author], nonces: Sequence[str], prompts: Mapping[int, int], file: Json
) -> Check | None:
    """A browser signs every move, or notes that it could not. So it can disown any other without a key."""
    keys = set(file.get("public_keys", ()))
    seats = {seat for seat, nonce in enumerate(nonces) if nonce in keys}
    unused = keys.difference(nonces)
    sent = {(own["seq"], canonical(own["move"])) for own in file.get("unsigned", ())}
    for author in moves:
        if author.public_key in keys:
            seats.add(author.seat)
            unused.discard(author.public_key)
        elif author.kind == "unsigned" and author.seat in seats:
            move, made = author.move, canonical(author.move.data["move"])
            if sent.isdisjoint((seq, made) for seq in range(prompts[move.seq], move.seq)):
                template = N_(
                    "The move in event %(seq)s is in the name of the player who saved the evidence, but has "
                    "no signature. Either it was stripped, or their browser did not make that move."
                )
                return failed(NAME, move.seq, template)
    if unused and nonces:
        template = N_("The player's browser used a key that is nowhere in the record: %(key)s.")
        return failed(NAME, None, template, key=quoted(min(unused)))
    return None


def _not_signed(moves: Iterable[Author]) -> Iterable[Json]:
    for author in moves:
        if author.seat_signs and author.kind != "joined":
            yield {"seq": author.move.seq, "seat": author.seat, "by": author.kind}


def _summary(narrator: Narrator, moves: Sequence[Author], own_keys: Collection[str]) -> Check:
    moves = [replace(one, kind="joined") if one.public_key in own_keys else one for one in moves]
    signing = {author.seat for author in moves if author.seat_signs}
    doubts = [one.words for one in moves_not_signed(narrator, moves, PeopleLog()) if one.seat in signing]
    proved = sum(author.kind == "joined" for author in moves)
    nonces = narrator.deal.data["nonces"] if narrator.deal else ()
    if keyless := sum(
        one.kind in ("unsigned", "device") and not is_player_key(nonces[one.seat]) for one in moves
    ):
        template = N_(
            "At a seat that was taken without a key, who moved is the server’s word (%(n)s in all)."
        )
        doubts.append(Wording(template, n=keyless))
    if not doubts:
        template = N_("Every move by a player is signed by that player's own device (%(n)s in all).")
        return passed(NAME, template, n=proved)
    if proved:
        doubts.append(Wording(N_("Signed by their player's own device: %(n)s in all."), n=proved))
    detail = Wording.joined(doubts)
    return Check(NAME, True, None, detail, detail, checked=False)
