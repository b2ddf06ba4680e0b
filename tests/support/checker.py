"""Holds the standalone checker against `timeglas verify`, on honest games and on forgeries of them."""

import base64
import json
import random
from collections import Counter
from functools import cache

from events.record.evidence import read_evidence
from events.record.reading import Unreadable
from events.record.verifying import verify_record
from events.table.commands import Move
from tests.support.catalogues import translations
from tests.support.games import branch_of, eventful_ending, eventful_game, every_table
from tests.support.people_games import PeopleGame, rechained
from tests.support.records import SERVER, STRANGER, forged, leaves, other_values, record_of, replaced, verdict
from tests.support.servers import ROOT
from tests.support.signing import (
    PHONE,
    entry,
    evidence,
    kept_by,
    keyed_game,
    own_moves,
    signatures,
    signed_record,
)

CHECKER = (ROOT / "viewer/site/checker.html").as_uri()
EXAMINE = """async (encoded) => {
  try {
    const bytes = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    const game = await examine([bytes]);
    const found = firstFault(game.faults);
    if (found) return [found[0], found[1].seq ?? null];
    return { cautions: cautions(game).map(({ kind, seat, seq, words }) => [kind, seat, seq, ...words]) };
  } catch (fault) {
    if (fault instanceof Fault) return "unreadable";
    throw fault;
  }
}"""
BY_CHANCE = (
    "SeaStocked",
    "BagShuffled",
    "DemandDealt",
    "ContractDealt",
    "TownsLaid",
    "TileDrawn",
    "TimeTileDrawn",
)


def by_the_checker(page, raw):
    """The word "unreadable", the failing check and its event, or else the list of cautions."""
    found = page.evaluate(EXAMINE, base64.b64encode(raw).decode())
    return found["cautions"] if isinstance(found, dict) else found if found == "unreadable" else tuple(found)


def by_verify(raw):
    try:
        record, seats = read_evidence(raw)
    except Unreadable:
        return "unreadable"
    report = verify_record(record, seats or None)
    return verdict(report) or [
        [one.kind, one.seat, one.seq, str(one.words), one.words.text(_danish)] for one in report.cautions
    ]


@cache
def _catalogue():
    return translations()


def _danish(message):
    return next(iter(_catalogue().get(message, {"": message}).values()))


def honest_game(seed):
    """A third are Mare Balticum, a fifth branches and a seventh unsigned; some have a further device."""
    dice, game = random.Random(seed), "blackrock-city" if seed % 3 else "mare-balticum"
    table = dice.choice([table for table in every_table() if table[0] == game])
    history = (keyed_game if seed % 7 else eventful_game)(*table, seed, pauses=seed % 4 > 0)
    if seed % 5 == 4:
        history = eventful_ending(branch_of(history, dice.choice(history.steps()[1:-1])[0].seq, seed), dice)
    entries = signatures(history)
    mine = kept_by(history, 0, [dice.randint(2, history.last.seq) for _ in range(2)])
    if not entries:
        return history, evidence(record_of(history), replaced(mine, ("public_keys",), ...))
    if seed % 2:
        entries[-1] = entry(history, own_moves(history)[-1], PHONE)
    return history, evidence(signed_record(history, entries), mine)


def mutants(history, file, dice):
    """Each kind of change that the checker claims to notice, once, by name."""
    record, events = file["record"], file["record"]["events"]

    def changed(document, wanted=lambda path: True):
        path, value = dice.choice([leaf for leaf in leaves(document, branches=True) if wanted(leaf[0])])
        return replaced(document, path, dice.choice(other_values(value)[:1] * 5 + other_values(value)))

    def holding(other):
        return file | {"record": other}

    def by_operator(index, *instead):
        return holding(forged(record, [*events[:index], *instead, *events[index + 1 :]]))

    at = dice.randrange(1, len(events))
    yield "an event edited", holding(changed(record, lambda path: path[0] == "events" and len(path) > 1))
    yield "an event dropped", holding(replaced(record, ("events", at), ...))
    yield "the log cut off", holding(record | {"events": events[:at]})
    yield "the rest edited", holding(changed(record, lambda path: path[0] != "events"))
    yield "the receipts edited", changed(file, lambda path: path[0] != "record")
    yield "another seed", holding(forged(record | {"seed": "1" * 64}, events))
    yield "another key", holding(forged(record, events, STRANGER))
    yield (
        "another nonce",
        by_operator(1, replaced(events[1], ("data", "nonces", 1), dice.choice(["chosen", "a\nb"]))),
    )

    for kind in BY_CHANCE:
        if found := [index for index, event in enumerate(events) if event["type"] == kind]:
            at = dice.choice(found)
            rigged = changed(events[at], lambda path: path[0] == "data" and path[1:2] not in ((), ("space",)))
            yield f"{kind} rigged", by_operator(at, rigged)
    for kind in ("HourglassTurned", "TimerRestarted"):
        if found := [index for index, event in enumerate(events) if event["type"] == kind]:
            at = dice.choice(found)
            deadline = events[at]["data"]["deadline"] + dice.choice([-500, -1, 1])
            yield (
                f"{kind} of another length",
                by_operator(at, replaced(events[at], ("data", "deadline"), deadline)),
            )

    for kind in ("TimeGivenBack", "TableResumed"):
        if found := [index for index, event in enumerate(events) if event["type"] == kind]:
            at = dice.choice(found)
            if kind == "TimeGivenBack":
                outage = {"until": events[at]["at"] + 1}
                data = events[at]["data"] | outage | {"command": events[at]["data"]["command"] | outage}
                yield "time given back too soon", by_operator(at, events[at] | {"data": data})
            elif (
                kind == "TableResumed"
                and "move" in events[at + 1]["data"]
                and history.until(at).table.is_halted
            ):
                rest = [one | {"step": one["step"] - 1} for one in events[at + 1 :]]
                yield "a move in a pause", holding(forged(record, [*events[:at], *rest]))
    yield "another version", holding(SERVER.seal(record | {"version": 3 - record["version"]}))

    timed = [one for one in events if one["data"].get("by") == "clock" or one["type"] == "HourglassRanOut"]
    for name, candidates in (("a timer's end moved", timed), ("a step moved in time", events[1:])):
        if candidates:
            step, ms = dice.choice(candidates)["step"], dice.choice([-6000, -213, -1, 1, 5001, 61_000])
            moved = [one | {"at": one["at"] + ms * (one["step"] == step)} for one in events]
            yield name, holding(forged(record, moved))
    if record["disputes"]:
        ruling = changed(record, lambda path: path[:1] + path[2:3] == ("disputes", "attestations"))
        yield "a ruling edited", holding(SERVER.seal(ruling))

    if entries := record.get("signed_moves"):
        edited = changed(record, lambda path: path[0] == "signed_moves" and len(path) > 1)
        yield "a signature edited", holding(SERVER.seal(edited))
        reused = [*entries[:-1], dice.choice(entries) | {"event": entries[-1]["event"]}]
        yield "a signature reused", holding(SERVER.seal(record | {"signed_moves": reused}))
        yield "a signature stripped", holding(SERVER.seal(replaced(record, ("signed_moves", 0), ...)))

        move = dice.choice(own_moves(history))
        before = history.until(move.seq - 1)
        other = eventful_ending(
            before.after(Move(move.seat, dice.choice(before.table.legal(move.seat))), move.at), dice
        )
        stripped = signed_record(other, [one for one in entries if one["event"] < move.seq])
        yield "rewritten, signatures kept", signed_record(other, entries)
        yield "rewritten and stripped", stripped
        yield "rewritten and stripped, with evidence", evidence(stripped, kept_by(history, move.seat))


def peoples_game(seed):
    game = PeopleGame(seed)
    return game.room.history, game.evidence()


def peoples_mutants(history, file, dice):
    """Each is sealed again. Those that are chained again too are left for the receipts to catch."""
    record, people = file["record"], file["record"]["people"]
    at = dice.randrange(sum(one["after"] < history.last.seq for one in people) - 1)
    path, value = dice.choice([*leaves(people[at], branches=True)])
    changes = {
        "dropped": [*people[:at], *people[at + 1 :]],
        "moved": [*people[:at], people[at + 1], people[at], *people[at + 2 :]],
        "altered": replaced(people, (at, *path), dice.choice(other_values(value))),
    }
    for how, changed in changes.items():
        yield f"a people's event {how}", file | {"record": SERVER.seal(record | {"people": changed})}
        yield f"a people's event {how}, chained again", file | {"record": rechained(record, changed)}
        yield f"a people's event {how}, chained again, no evidence", rechained(record, changed)
    yield "the people's events cut off", file | {"record": rechained(record, people[: at + 1])}
    during = [one for one in people if one["after"] < history.last.seq]
    yield "the people's events cut at the game's end", file | {"record": rechained(record, during)}
    yield "the people's events left out", file | {"record": SERVER.seal(replaced(record, ("people",), ...))}
    path, value = dice.choice([*leaves(file["seats"][0]["receipts"][-1]["people"])])
    edited = dice.choice(other_values(value))
    yield "a receipt's head edited", replaced(file, ("seats", 0, "receipts", -1, "people", *path), edited)
    if commands := record.get("signed_commands"):
        path, value = dice.choice([*leaves(commands)])
        edited = replaced(commands, path, dice.choice(other_values(value)))
        yield "a command's signature edited", SERVER.seal(record | {"signed_commands": edited})


def compare(page, seeds, mutated, of_people=False):
    """Counts the files and the faults of each kind, and lists where the two disagree."""
    tried, caught, disagreements = Counter(), Counter(), []
    for seed in seeds:
        history, file = (peoples_game if of_people else honest_game)(seed)
        forgeries = (
            (peoples_mutants if of_people else mutants)(history, file, random.Random(seed))
            if seed in mutated
            else ()
        )
        for kind, document in (("honest", file), *forgeries):
            raw = json.dumps(document).encode()
            ours, theirs = by_verify(raw), by_the_checker(page, raw)
            tried[kind] += 1
            caught[kind] += not isinstance(ours, list)
            # A fault at no event may be one that two checks see, and each program has its own first.
            if ours != theirs and not all(
                isinstance(one, tuple) and one[1] is None for one in (ours, theirs)
            ):
                disagreements.append((seed, kind, ours, theirs))
    return tried, caught, disagreements
