"""Converts data that an earlier release stored to today's format.

`service/ops/hosting/upgrading.py` calls this after a backup and before anything is served, and a restore
calls it for an older backup. Both mark the store afterwards.

Formats 1 and 2 kept a table's people in one value, and its disputes in another. Each table and tournament
gets, in one atomic write, a stream that begins with all that those held.
"""

import json
import logging
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from events.canonical import Json
from events.chain import Event
from events.people.caller import Caller, hash_token
from events.people.disputes import RULING
from events.people.draft import Draft, Situation
from events.people.facts import Migrated, Remark
from events.people.roster import Request, Roster
from events.people.state import HOST, Admission, Answer, Kind, Member, People, Proposal, Settings, vacancy
from events.table.history import History
from service.audit.disputes.case_store import Case, to_stored
from service.audit.disputes.dispute_types import Dispute
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.ops.upkeep.inventory import table_ids, tournament_ids
from service.ops.upkeep.progress import shown
from service.ops.upkeep.rebuilding import rebuild
from service.play import suggestions
from service.store import keys
from service.store.entries import event_in
from service.store.rosters import roster_writes
from service.store.writes import Write

KINDS: dict[str, Kind] = {
    "sample": "sample",
    "imported": "import",
    "solo": "solo",
    "primer": "lesson",
    "tour": "tour",
}
AS_THEY_WERE = ("name", "passed", "origin", "placement", "rematch", "signed_by", "signature")
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)

log = logging.getLogger(__name__)


def migrate(ctx: Context) -> None:
    """It may be cut short and run again, and leaves alone what is converted already."""
    tournaments = tournament_ids(ctx.redis)
    for place_id in shown("Converting", [*tournaments, *table_ids(ctx.redis)]):
        key_of = keys.tournament if place_id in tournaments else keys.table
        about: Any = ctx.redis.hgetall(about_key := key_of(place_id, "about"))
        if b"roster" not in about:
            continue
        try:
            history = _history(ctx, place_id, about) if key_of is keys.table else None
            roster, writes = _converted(ctx, place_id, json.loads(about[b"roster"]), history)
        except UNREADABLE:
            log.warning("%s is damaged, and is left as it was", place_id)
            continue
        writes += roster_writes(about_key, key_of(place_id, "people"), Roster(), roster)
        writes += [("HDEL", about_key, "roster"), ("HSET", about_key, "revision", new_id(8))]
        ctx.side_store.write_for_server(writes)
    rebuild(ctx)


def _history(ctx: Context, table_id: str, about: dict[bytes, bytes]) -> History | None:
    """As far as it can be read, so that a damaged table keeps its people and its audit page."""
    entries: Any = ctx.redis.xrange(keys.events(table_id))
    history, events = History(about[b"chain_id"].decode(), about[b"seed"].decode()), list[Event]()
    with suppress(*UNREADABLE):
        events += (event_in(fields[b"event"]) for _, fields in entries)
    for length in range(len(events), 0, -1):
        with suppress(*UNREADABLE):
            return history.extended(events[:length])
    return None


def _converted(ctx: Context, place_id: str, old: Json, history: History | None) -> tuple[Roster, list[Write]]:
    now, players = ctx.clock.now(), old.get("players", [])
    # A tournament and its tables must call a device the same.
    salt, tokens = old.get("placement", {}).get("tournament", place_id), dict[str, str]()

    def device(token_hash: str) -> str:
        tokens[name := hash_token(salt + token_hash)[:8]] = token_hash
        return name

    came: dict[tuple[str, str], Admission] = {}
    for newcomer in old.get("newcomers", ()):
        player = next((one for one in players if one["id"] == newcomer["player"]), {"id": ""})
        lines = [
            one for one in old.get("remarks", ()) if one["player"] == player["id"] and "let_in" in one["kind"]
        ]
        admission = Admission(newcomer["id"], tuple(lines[-1].get("by", [HOST]) if lines else ()))
        for token_hash in set(player.get("holders", ())) - set(newcomer["elders"]):
            came[player["id"], token_hash] = admission
            if token_hash not in newcomer["hosts"]:
                came[HOST, token_hash] = admission

    def member(member_id: str, token_hashes: list[str]) -> Member:
        how = {device(one): came.get((member_id, one)) for one in token_hashes}
        admissions = tuple(dict.fromkeys(filter(None, how.values())))
        return Member(member_id, {one: by.id if by else "" for one, by in how.items()}, admissions)

    handed = {
        e.data["player"]: e.data for e in (history.events if history else ()) if e.type == "SeatHandedOver"
    }
    seats = []
    for seat, one in enumerate(players):
        new = member(
            one["id"] if one.get("holders") or one.get("bot") or old.get("imported") else vacancy(seat).id,
            one.get("holders", []),
        )
        has_bot = seat in handed and handed[seat]["bot"] is not None and not old.get("imported")
        minded = has_bot and handed[seat]["command"]["by_host"]
        left = has_bot and not minded and not new.admissions
        seats.append(
            replace(
                new,
                nonce=one.get("nonce"),
                bot=one.get("bot"),
                erased="erased" in one,
                minded=minded,
                left=left,
            )
        )

    opener, host = member(HOST, old.get("hosts", [])), HOST
    if old.get("origin", {}).get("new_host"):  # Only whoever opened a branch may know of its original.
        host = next((one.id for one in seats if one.devices.keys() & opener.devices.keys()), HOST)
    guests = False if old.get("closed_to_guests") else None
    people = People(
        next((kind for flag, kind in KINDS.items() if old.get(flag)), "game"),
        Settings("listed" in old, "asks_first" in old, "allows_suggestions" in old, guests),
        tuple(seats),
        opener,
        host,
        has_fixed_seats=bool(history and "origin" in old and len(seats) == history.table.seats),
        rematch_by=tuple(old.get("opened_by", ())),
        seated_at=old.get("seated_at", 0),
        has_suggestions=bool(old.get("has_suggestions")),
    )
    requests = []
    for one in old.get("seat_requests", ()):
        with_role = host == HOST and "placement" not in old and people.sharing([HOST])[:1] == [one["player"]]
        members = (one["player"], HOST)[: 1 + with_role]
        requests.append(Request(one["id"], members, device(one["token_hash"]), one["at"], one["code"]))
    roster = replace(
        msgspec.convert({name: old[name] for name in AS_THEY_WERE if name in old}, Roster),
        people=replace(
            people, proposals={one.id: one for one in _proposals(old, people, requests, history, now)}
        ),
        member_names={new.id: one["name"] for new, one in zip(seats, players, strict=True)},
        tokens=tokens,
        requests=tuple(requests),
    )
    remarks, writes = msgspec.convert(old.get("remarks", []), list[Remark]), list[Write]()
    if history:
        stored = StoredTable(place_id, history, roster)
        remarks += (
            Remark(s.after, s.at, "suggested", seats[s.seat].id) for s in suggestions.given(ctx, stored)
        )
        with suppress(*UNREADABLE):  # Disputes that cannot be read stay where they are.
            roster, writes = _with_disputes(ctx, stored)
    draft = Draft(roster, history, Caller(), Situation(now, 0, new_id))
    remarks.sort(key=lambda remark: remark.at)
    draft.add(Migrated(replace(roster.people, disputes={}), (*remarks,), (*roster.people.disputes.values(),)))
    return draft.roster, writes


def _proposals(
    old: Json, people: People, requests: list[Request], history: History | None, now: int
) -> list[Proposal]:
    """Their waits begin now, since the old rules had none."""

    def agreed(proposal: Proposal, members: list[str]) -> Proposal:
        found = [one for one in people.seats if one.id in members]
        answers = {one.id: Answer(True, min(people.sharing([one.id])), bool(one.admissions)) for one in found}
        return replace(proposal, answers=answers, agreed_at=now)

    found = [agreed(Proposal(new_id(8), "abandon"), old.get("abandon_votes", []))]
    for request, was in zip(requests, old.get("seat_requests", ()), strict=True):
        found.append(agreed(Proposal(request.id, "device", request.members), was.get("agreed", [])))
    for seat in history.table.waiting_for if history else ():
        awaited = history and (people.seats[seat].id, history.table.prompt(seat))
        votes = [one["by"] for one in old.get("mind_votes", ()) if (one["player"], one["prompt"]) == awaited]
        found.append(agreed(Proposal(new_id(8), "bot", (people.seats[seat].id,)), votes))
    return [proposal for proposal in found if proposal.answers]


def _with_disputes(ctx: Context, stored: StoredTable) -> tuple[Roster, list[Write]]:
    key, people = keys.disputes(stored.id), stored.roster.people
    writes: list[Write] = [("DEL", key)]
    for dispute in ctx.side_store.value(key, list[Dispute]).get() or ():
        held, words = to_stored(stored.roster, Case.of(ctx, stored, dispute.with_proposal_set_aside()))
        if dispute.proposal:
            *earlier, proposed = held.set_aside
            authors = {which: author for which, author in held.authors.items() if which != RULING}
            held = replace(held, set_aside=tuple(earlier), authors=authors)
            people = replace(people, proposals=people.proposals | {proposed.id: proposed})
        people = replace(people, disputes=people.disputes | {held.id: held})
        writes += [("HSET", keys.words(stored.id), name, text) for name, text in words.items() if text]
    return replace(stored.roster, people=people), writes
