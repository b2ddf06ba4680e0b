"""What a table's players sent and were told, and whether the server kept just that."""

from collections import Counter
from dataclasses import dataclass, field

from events.record.verifying import verify_record


@dataclass(frozen=True)
class Sent:
    seat: int
    move: dict
    receipt: dict | None = None
    """A page's move is answered without one."""
    signature: str | None = None
    acknowledged: bool = True
    """Not so a page's move that was refused when sent again. Its first sending may have been stored."""


@dataclass
class Game:
    id: str
    seed_commitment: str | None
    tokens: list
    moves: list = field(default_factory=list)
    awaited: list = field(default_factory=list)
    """(timer, deadline, seq) for each timer that was left to run out, with only a worker to notice."""
    names: list = field(default_factory=list)
    keys: list = field(default_factory=list)
    """By seat, if its moves are signed."""
    notes: list = field(default_factory=list)
    chat: dict = field(default_factory=dict)
    """Whether each line was acknowledged."""

    @property
    def path(self):
        return f"/tables/{self.id}"


def check_record(game, record, public_key):
    """Fails unless the record is just what the players were told. Gives counts of what it holds."""
    receipts = [sent.receipt for sent in game.moves if sent.receipt]
    file = {"table": game.id, "seed_commitment": game.seed_commitment, "nonce": None, "receipts": receipts}
    # This decides every step again, so it also finds half a step, and a timer that fired early or twice.
    report = verify_record(record, [file] if receipts else None, public_key)
    assert report.ok, f"{game.id} does not verify: {report.failure}"
    tally = _check_moves(game, record) + Counter({"records verified": 1})
    tally.update(f"timers {_ending(game, record['events'], *awaited)}" for awaited in game.awaited)
    return tally


def _check_moves(game, record):
    events, signed = (
        record["events"],
        {one["event"]: one["signature"] for one in record.get("signed_moves", [])},
    )
    played = [event for event in events if event["data"].get("by") == "player"]
    told = [sent for sent in game.moves if sent.acknowledged or sent.signature in signed.values()]
    assert [(event["seat"], event["data"]["move"]) for event in played] == [
        (sent.seat, sent.move) for sent in told
    ], f"{game.id} has lost or doubled a move"
    ends = {event["step"]: event["seq"] for event in events}
    for event, sent in zip(played, told, strict=True):
        assert not sent.receipt or sent.receipt["seq"] == ends[event["step"]], f"{game.id} has shifted a move"
        assert signed.get(event["seq"]) == sent.signature, f"{game.id} has lost or changed a signature"
    acknowledged = sum(sent.acknowledged for sent in told)
    return Counter(
        {
            "moves acknowledged": acknowledged,
            "moves from a page": sum(not sent.receipt for sent in told),
            "moves stored though a page's answer was lost": len(told) - acknowledged,
            "moves by bots": sum(event["data"].get("by") == "bot" for event in events),
            "signatures": len(signed),
        }
    )


def _ending(game, events, timer, deadline, seq):
    event = next(e for e in events[seq:] if e["at"] >= deadline or e["type"] == "TimeGivenBack")
    if event["type"] == "TimeGivenBack":
        return "given time back"
    if event["type"] == "TimerRestarted":
        return "restarted"
    by_clock = event["data"].get("by") == "clock" or event["type"] == "TablePaused"
    fired = event["type"] == "HourglassRanOut" if timer == "hourglass" else by_clock
    assert fired, f"the {timer} timer of {game.id} ended in {event['type']}"
    return "fired"


def check_words(game, names, notes, chat):
    """`chat` is its markup. A line is sent only once, so one whose answer was lost may be there or not."""
    assert names[: len(game.names)] == game.names, f"{game.id} has lost or doubled a player"
    assert sorted(notes) == sorted(game.notes), f"{game.id} has lost or doubled a note"
    for line, acknowledged in game.chat.items():
        assert acknowledged <= chat.count(line) <= 1, f"{game.id} has lost or doubled a line of chat"
    return Counter(
        {"seats taken": len(game.names), "notes": len(notes), "lines of chat": sum(game.chat.values())}
    )
