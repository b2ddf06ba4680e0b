"""Lines of the log beside the chain: who let a bot or a new device into a seat, and who hosts."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from events.chain import Event
from service.model.roster import Roster
from service.model.seating import Remark, RemarkKind
from service.model.stored_table import StoredTable
from service.store.tables import Change

REMARKS_A_TABLE = 200


def remarked(
    stored: StoredTable,
    roster: Roster,
    now: int,
    kind: RemarkKind,
    player: str,
    by: Iterable[str] = (),
    events: Sequence[Event] = (),
) -> Change:
    """Stores these events and this roster, with a line about them."""
    remark = Remark(stored.history.last.seq + len(events), now, kind, player, tuple(by))
    return Change(events, with_remark(roster, remark))


def with_remark(roster: Roster, remark: Remark) -> Roster:
    return replace(roster, remarks=(*roster.remarks, remark)[-REMARKS_A_TABLE:])
