"""Taking in a record: verified first, stored whole or not at all, and never in place of a table."""

from contextlib import suppress

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Damaged, Malformed, NotFound, RequestError
from events.people import lobby
from events.people.caller import Caller
from events.people.roster import Roster
from events.people.settings import stand_in
from events.people.state import Member, People, Settings
from events.record.building import history_of, import_id
from events.record.evidence import read_evidence
from events.record.reading import Unreadable
from events.record.report import Check, Translate
from events.record.verifying import verify_record
from events.refusal import N_
from service.audit import disputes
from service.context import Context
from service.library.records.imported import Imported
from service.library.records.merging import merge
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.play import people, recorded_people, signed_moves
from service.review.variations import exchange as variations
from service.slices import in_slices
from service.store.library import entry_of
from service.store.writes import Write


class Unacceptable(RequestError):
    """A record that can be read, but not taken in."""

    status, code = 422, "fails_a_check"


class Unsound(Unacceptable):
    def __init__(self, check: Check, translate: Translate = str) -> None:
        super().__init__(
            N_("The record fails the check “%(check)s”, so nothing was imported. %(detail)s"),
            check=translate(check.title),
            detail=check.detail.text(translate),
        )
        self.check = check


def sound_record(raw: bytes) -> Json:
    """From a record, or from an evidence file whose receipts and keys agree with it."""
    try:
        record, kept = read_evidence(raw)
    except Unreadable as error:
        raise Malformed(error.template, **error.values) from None
    if failure := verify_record(record, kept or None).failure:
        raise Unsound(failure)
    return record


def import_record(
    ctx: Context, raw: bytes, importer: Caller, listed: bool = False, by_operator: bool = False
) -> Imported:
    """The importer hosts a game that is new here. Of one that is not, they get nothing but its id."""
    record = sound_record(raw)
    try:
        if not (table_id := _already_here(ctx, record)):
            stored, words = table_of(ctx, record, importer, People("import", Settings(listed=listed)))
            writes, added = side_data_writes(
                ctx, stored, record, Caller(importer.token_hashes, operates=True)
            )
            if created := ctx.store.create_in_parts(stored, [*words, *writes]):
                return Imported(entry_of(created), True, added.notes, added.variations)
        editor = Caller(operates=True) if by_operator else importer
        return merge(ctx, table_id or import_id(record), record, importer, editor, listed)
    except Malformed as error:
        raise Unacceptable(error.template, **error.values) from None


def table_of(ctx: Context, record: Json, importer: Caller, kind: People) -> tuple[StoredTable, list[Write]]:
    """The table that a sound record becomes, not yet stored, and the writes of its disputes' words.

    Nobody holds its seats.
    """
    history, names = history_of(record), record["names"]
    start = next((table for table in history.positions if table.nonces), None)
    nonces, bots = (start.nonces, start.bots) if start else ([""] * len(names), [None] * len(names))
    seats = [
        Member(new_id(8), nonce=nonces[n], bot=bots[n], erased=name is None) for n, name in enumerate(names)
    ]
    shown = ["" if name is None else _checked_name(name, seat) for seat, name in enumerate(names)]
    for seat, name in enumerate(shown):
        shown[seat] = name or stand_in(shown, seat)
    by_member = {member.id: name for member, name in zip(seats, shown, strict=True)}
    roster = Roster(member_names=by_member, signed_by=record["public_key"], signature=record["signature"])
    blank = StoredTable(import_id(record), history, roster)
    draft = people.draft_of(ctx, blank, importer)
    lobby.begin(draft, replace(kind, seats=tuple(seats)))
    seated = replace(blank, roster=draft.roster)
    for dispute in in_slices(disputes.read(seated, record["disputes"])):
        disputes.add_imported(draft, disputes.Case.of(ctx, seated, dispute))
    return replace(blank, roster=draft.roster), [*people.word_writes(ctx, blank, draft)]


def side_data_writes(
    ctx: Context, stored: StoredTable, record: Json, importer: Caller
) -> tuple[list[Write], variations.Additions]:
    """What stores a new table's notes, variations, signatures and recorded people."""
    added = variations.import_writes(ctx, stored, record, importer)
    evidence = signed_moves.import_writes(ctx, stored, record) + recorded_people.import_writes(
        ctx, stored, record
    )
    return [*added.writes, *evidence], added


def _checked_name(name: str, seat: int) -> str:
    try:
        return checked_name(name)
    except Malformed:
        template = N_("The name at “%(place)s” is blank or holds control characters.")
        raise Malformed(template, place=f"names[{seat}]") from None


def _already_here(ctx: Context, record: Json) -> str | None:
    if record["public_key"] == ctx.signer.public_key:
        # After a restore, the table of that id may have gone another way.
        with suppress(NotFound, Damaged):
            if ctx.store.load(record["table"]).history.last.hash == record["events"][-1]["hash"]:
                return str(record["table"])
    with suppress(NotFound):
        return ctx.store.load(import_id(record)).id
    return None
