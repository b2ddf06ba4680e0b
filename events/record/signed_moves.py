"""The players' signatures: does each fit its move, and which moves have none?"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from events.canonical import Json, canonical
from events.chain import Event
from events.pace import Pace
from events.record.authors import Author, SignedMove, authors
from events.record.redeciding import Replay
from events.record.report import Check, Report, Wording, failed, not_reached, passed, quoted
from events.refusal import N_
from events.signing import is_player_key

NAME = "signed_moves"
EVENTS_NAMED = 12


def check_signed_moves(
    table_id: str,
    events: Sequence[Event],
    play: Replay,
    entries: Iterable[Any],
    files: Sequence[Json] = (),
    *,
    whole: bool,
    pace: Pace = iter,
) -> Check | None:
    """`play` is the replay of `events`, which are `whole` if no check has cut them short.

    `files` are players' receipt files, which may name their keys. A game with no key has no such check.
    """
    signed, fault = _by_event(pace(entries))
    nonces = play.table.nonces if play.table else ()
    own_keys = {key for file in files for key in file.get("public_keys", ())}
    if not (signed or fault or own_keys or any(map(is_player_key, nonces))):
        return None
    used: set[str] = set()
    for entry in pace(sorted(signed.values(), key=lambda entry: entry.event)):
        if not (whole or entry.event in play.prompts):
            continue
        if wrong := _wrong_signature(table_id, events, play, entry, used):
            return wrong
        used.add(entry.signature)
    if fault or not whole:
        return fault or not_reached(NAME)
    moves = list(authors(pace(events), signed))
    faults = [fault for file in pace(files) if (fault := _not_mine(moves, nonces, play.prompts, file))]
    check = Report(tuple(faults)).failure or _summary(moves, own_keys)
    return replace(check, not_signed=tuple(_not_signed(moves)))


def _by_event(entries: Iterable[Any]) -> tuple[dict[int, SignedMove], Check | None]:
    signed: dict[int, SignedMove] = {}
    for index, raw in enumerate(entries):
        try:
            entry = msgspec.convert(raw, SignedMove)
        except msgspec.ValidationError:
            template = N_("“%(place)s” does not have the form that a record gives it.")
            return {}, failed(NAME, None, template, place=f"{NAME}[{index}]")
        if entry.event in signed:
            return {}, failed(NAME, entry.event, N_("Event %(seq)s has more than one signature."))
        signed[entry.event] = entry
    return signed, None


def _wrong_signature(
    table_id: str, events: Sequence[Event], play: Replay, entry: SignedMove, used: Collection[str]
) -> Check | None:
    if entry.event not in play.prompts or play.table is None:
        template = N_("There is a player's signature for event %(seq)s, which is no move by a player.")
        return failed(NAME, entry.event, template)
    move = events[entry.event - 1]
    assert move.seat is not None
    if entry.signature in used:
        template = N_("The signature on the move in event %(seq)s was used for an earlier move already.")
    elif not play.prompts[move.seq] <= entry.seq < move.seq:
        template = N_("The signature on the move in event %(seq)s was given for another decision.")
    elif not entry.fits(table_id, events[entry.seq - 1], move, play.table.nonces[move.seat]):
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


def _summary(moves: Sequence[Author], own_keys: Collection[str]) -> Check:
    proved = sum(author.kind == "joined" or author.public_key in own_keys for author in moves)
    doubts = []
    for kinds, template in _DOUBTS:
        seqs = [
            author.move.seq
            for author in moves
            if author.seat_signs and author.kind in kinds and author.public_key not in own_keys
        ]
        if seqs:
            named = ", ".join(map(str, seqs[:EVENTS_NAMED])) + ", ..." * (len(seqs) > EVENTS_NAMED)
            doubts.append(Wording(template, first=seqs[0], events=named, n=len(seqs)))
    if keyless := sum(author.kind == "unsigned" and not author.seat_signs for author in moves):
        doubts.append(Wording(N_("Moves at a seat that had no key are unsigned (%(n)s in all)."), n=keyless))
    if not doubts:
        template = N_("Every move by a player is signed by that player's own device (%(n)s in all).")
        return passed(NAME, template, n=proved)
    if proved:
        doubts.append(Wording(N_("Signed by their player's own device: %(n)s in all."), n=proved))
    detail = Wording.joined(doubts)
    return Check(NAME, True, None, detail, detail, checked=False)


_DOUBTS = (
    (
        ("unsigned",),
        N_(
            "From event %(first)s on, a seat that normally signs its moves has unsigned ones: "
            "%(events)s (%(n)s in all)."
        ),
    ),
    (
        ("device",),
        N_(
            "Another device signed events %(events)s (%(n)s in all). You have only the server's word "
            "that it was the player's."
        ),
    ),
    (
        ("bot", "clock"),
        N_(
            "A bot or the clock moved for a seat that normally signs its moves, in events %(events)s "
            "(%(n)s in all)."
        ),
    ),
)
