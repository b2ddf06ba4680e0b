"""What a loser would want to know about a game that passes its checks. An ordinary game has none of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from events.canonical import Json
from events.record.admissions import admissions, reissues, who
from events.record.authors import Author, SignedMove, authors, is_own_command
from events.record.narrator import Narrator
from events.record.people import PeopleLog
from events.record.report import Caution, Wording
from events.refusal import N_
from events.signing import is_player_key

KINDS = (
    "device_admitted",
    "played_for",
    "unsigned",
    "other_key",
    "suggestion",
    "restored",
    "ruling",
    "record_older",
)
"""In the order in which they are told. They are part of the API."""

_MOVES = {
    "bot": ("played_for", N_("A bot played for %(name)s in %(moves)s (%(n)s of %(all)s).")),
    "clock": ("played_for", N_("%(name)s ran out of time, so the clock made %(moves)s (%(n)s of %(all)s).")),
    "unsigned": ("unsigned", N_("%(name)s’s seat signs its moves, but not %(moves)s (%(n)s of %(all)s).")),
    "device": (
        "other_key",
        N_(
            "Another key than the one that %(name)s joined with signed %(moves)s (%(n)s of %(all)s). "
            "That happens on a second device, or when a browser’s data is cleared."
        ),
    ),
}
_LEAVING = {
    "PlayerResigned": N_("The key that %(name)s joined with did not sign the resignation in %(moves)s."),
    "SeatHandedOver": N_(
        "The key that %(name)s joined with did not sign the hand-over to a bot in %(moves)s."
    ),
}


def cautions(
    narrator: Narrator, signed: Mapping[int, SignedMove], people: PeopleLog, disputes: Sequence[Json]
) -> tuple[Caution, ...]:
    """For a game that passes its checks. `signed` has the signatures of its moves and commands, by event."""
    if not narrator.deal:
        return ()
    found = [
        *(
            Caution("device_admitted", one.seat, one.seq, Wording.joined(one.sentences))
            for one in (*admissions(people, narrator), *reissues(people, narrator))
        ),
        *moves_not_signed(narrator, list(authors(narrator.events, signed)), people),
        *_leaving_not_signed(narrator, signed),
        *_suggestions(narrator, people),
        *_restores(narrator),
        *_rulings(narrator, disputes),
    ]
    return tuple(sorted(found, key=lambda one: (KINDS.index(one.kind), one.seq, one.seat or 0)))


def moves_not_signed(narrator: Narrator, moves: Sequence[Author], people: PeopleLog) -> Iterator[Caution]:
    """The moves in a person's name that are not known to come from the device which took the seat."""
    deal = narrator.deal.data if narrator.deal else {"nonces": [], "bots": []}
    for seat, (nonce, bot) in enumerate(zip(deal["nonces"], deal["bots"], strict=True)):
        own = [author for author in moves if author.seat == seat and not bot]
        for by, (kind, template) in _MOVES.items():
            seqs = [one.move.seq for one in own if one.kind == by and (by != "unsigned" or one.seat_signs)]
            if seqs and (by != "device" or is_player_key(nonce)):
                values = {"name": narrator.name(seat), "moves": narrator.moves(seqs)}
                words = [Wording(template, **values, n=len(seqs), all=len(own))]
                words += _why_a_bot(narrator, seat, people) if by == "bot" else ()
                yield Caution(kind, seat, seqs[0], Wording.joined(words))


def _why_a_bot(narrator: Narrator, seat: int, people: PeopleLog) -> Iterator[Wording]:
    own = [event for event in narrator.events if event.data.get("player") == seat]
    calls = (one for one in people.happenings if one.act == "bot_called" and one.member == people.seats[seat])
    if callers := [*dict.fromkeys(member for call in calls for member in call.by)]:
        yield Wording(N_("It was called in on the word of %(who)s."), who=who(callers, people, narrator))
    elif any(event.type == "SeatHandedOver" and event.data["bot"] and event.seat is None for event in own):
        yield Wording(N_("It was called in by the host or the other players."))
    for event in own:
        if event.type == "PlayerResigned":
            yield Wording(N_("The seat resigned in %(moves)s."), moves=narrator.moves([event.seq]))


def _leaving_not_signed(narrator: Narrator, signed: Mapping[int, SignedMove]) -> Iterator[Caution]:
    nonces = narrator.deal.data["nonces"] if narrator.deal else ()
    for event in filter(is_own_command, narrator.events):
        seat, entry = event.data["player"], signed.get(event.seq)
        is_leaving = event.type == "PlayerResigned" or event.data.get("bot")
        is_signed = entry and entry.public_key in (None, nonces[seat])
        if is_leaving and is_player_key(nonces[seat]) and not is_signed:
            words = Wording(_LEAVING[event.type], name=narrator.name(seat), moves=narrator.moves([event.seq]))
            yield Caution("unsigned", seat, event.seq, words)


def _suggestions(narrator: Narrator, people: PeopleLog) -> Iterator[Caution]:
    for seat, member in enumerate(people.seats):
        if seqs := [one.after for one in people.happenings if (one.act, one.member) == ("suggested", member)]:
            template = N_("%(name)s asked the server to suggest %(moves)s.")
            words = Wording(template, name=narrator.name(seat), moves=narrator.moves(seqs, later=1))
            yield Caution("suggestion", seat, min(seqs), words)


def _restores(narrator: Narrator) -> Iterator[Caution]:
    template = N_(
        "The game was restored from a backup %(when)s. Moves may have been lost, and someone may have known "
        "what would come."
    )
    for event in narrator.events:
        if event.type == "TableRestored" and narrator.number(event.seq):
            yield Caution("restored", None, event.seq, Wording(template, when=narrator.after(event.seq - 1)))


def _rulings(narrator: Narrator, disputes: Sequence[Json]) -> Iterator[Caution]:
    """A ruling in an import is signed by a stranger, so its fields may hold anything."""
    players = range(len(narrator.deal.data["nonces"]) if narrator.deal else 0)

    def seats(listed: Any) -> list[int]:
        return [one for one in listed if type(one) is int and one in players] if type(listed) is list else []

    for dispute in disputes:
        seq = min(dispute["seq"], len(narrator.events))
        for ruling in (one for one in dispute.get("attestations", ()) if one["kind"] == "ruling"):
            office = who(["operator" if ruling.get("by") == "operator" else "host"], PeopleLog(), narrator)
            template = (
                N_("The dispute about %(moves)s was upheld by %(who)s.")
                if ruling["verdict"] == "upheld"
                else N_("The dispute about %(moves)s was rejected by %(who)s.")
            )
            words = [Wording(template, moves=narrator.moves([seq]), who=office)]
            if played := seats(ruling.get("seats")):
                words.append(
                    Wording(N_("Whoever ruled also played, as %(who)s."), who=narrator.names(played))
                )
            if agreed := seats(ruling.get("agreed")):
                words.append(Wording(N_("It had the consent of %(who)s."), who=narrator.names(agreed)))
            if ruling.get("annuls") is True:
                words.append(Wording(N_("The game is annulled.")))
            yield Caution(
                "ruling", next(iter(seats([dispute.get("seat")])), None), seq, Wording.joined(words)
            )


def record_older(narrator: Narrator) -> Caution:
    template = N_(
        "A receipt shows that more happened between the players after the game than this record has. "
        "Either it was saved before that, or something was left out."
    )
    return Caution("record_older", None, len(narrator.events), Wording(template))
