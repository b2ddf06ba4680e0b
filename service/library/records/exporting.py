"""The record of a table, sealed by this server."""

import json
from zoneinfo import ZoneInfo

from events.canonical import Json
from events.errors import Forbidden
from events.record.building import build_record
from events.refusal import N_
from service.audit import disputes
from service.context import Context
from service.model.days import moment
from service.model.stored_table import StoredTable
from service.play import recorded_people, signed_moves
from service.review import notes
from service.review.variations import exchange as variations


def record_of(ctx: Context, stored: StoredTable) -> Json:
    """It holds the seed, so it waits for the end. An import keeps the signature that it came with."""
    history, roster = stored.history, stored.roster
    if not stored.table.has_ended:
        raise Forbidden(N_("The record holds the game's secrets, so it is offered once the game has ended."))
    if roster.imported:
        public_key, signature = roster.signed_by, roster.signature
    else:
        receipt = ctx.receipt(history.id, history.last.seq, history.last.hash)
        public_key, signature = receipt["public_key"], receipt["signature"]
    names = [None if player.erased else player.name for player in roster.players]
    shared, disputed = notes.exported(ctx, stored), disputes.exported(ctx, stored)
    further = signed_moves.exported(ctx, stored.id, history.events)
    further["people"] = recorded_people.exported(ctx, stored.id, roster)
    record = build_record(history, public_key, signature, names, shared, disputed, ctx.signer, **further)
    lines = variations.exported(ctx, stored)
    return ctx.signer.seal(record | {"variations": lines}) if lines else record


def exported(ctx: Context, table_id: str) -> bytes:
    return record_file(record_of(ctx, ctx.store.load(table_id)))


def record_file(record: Json) -> bytes:
    """One event, note or dispute to a line, so that people and line tools can read it."""

    def compact(value: object) -> str:
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))

    def spread(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n" + ",\n".join(map(compact, value)) + "\n]"
        return compact(value)

    members = (f"{compact(name)}:{spread(value)}" for name, value in record.items())
    return ("{\n" + ",\n".join(members) + "\n}\n").encode()


def file_name(stored: StoredTable, suffix: str, zone: ZoneInfo | None = None) -> str:
    """Without anyone's words, and with too little of the id to open the table."""
    day = moment(stored.history.last.at, zone).date()
    return f"{stored.table.game.id}-{day}-{stored.history.last.hash[:6]}.{suffix}"
