"""The log's lines that have no event, but are kept in the roster."""

from markupsafe import Markup

from events.refusal import N_
from service.model.roster import Roster
from service.model.seating import RemarkKind
from service.model.stored_table import StoredTable
from viewer.render.language import _, listed

SENTENCES: dict[RemarkKind, str] = {
    "minded": N_("%(names)s agreed to let a bot mind the seat of %(name)s."),
    "minded_by_host": N_("The host hands the seat of %(name)s to a bot."),
    "let_in": N_("%(names)s let another device into the seat of %(name)s."),
    "let_in_by_host": N_("The host let another device into the seat of %(name)s."),
    "given_by_host": N_("The host gave the seat of %(name)s to another device, and shut the old ones out."),
    "thrown_out": N_("%(name)s threw out the device that had been let into their seat."),
    "new_host": N_("%(name)s is now the host."),
}


def by_step(stored: StoredTable) -> dict[int, list[int]]:
    """The numbers of the remarks that follow each step, newest first."""
    found: dict[int, list[int]] = {}
    events = stored.history.events
    for number, remark in enumerate(stored.roster.remarks):
        found.setdefault(events[min(remark.after, len(events)) - 1].step, []).insert(0, number)
    return found


def line(roster: Roster, number: int) -> Markup:
    def name_of(player: str) -> str:
        seat = roster.seat_of(player)
        return _("Someone who left") if seat is None else roster.names[seat]

    remark = roster.remarks[number]
    said = _(SENTENCES[remark.kind], name=name_of(remark.player), names=listed([*map(name_of, remark.by)]))
    return Markup('<li><span data-announce="remark-{}">{}</span></li>').format(remark.at, said)
