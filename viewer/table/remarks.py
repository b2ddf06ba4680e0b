"""The log's lines that have no event, but are kept in the roster or beside the chain."""

from operator import attrgetter

from markupsafe import Markup

from events.refusal import N_
from service.model.roster import Roster
from service.model.seating import Remark, RemarkKind
from service.model.stored_table import StoredTable
from viewer.render.language import _, listed
from viewer.table.suggestion import given_at

SENTENCES: dict[RemarkKind, str] = {
    "minded": N_("%(names)s agreed to let a bot play for %(name)s."),
    "minded_by_host": N_("The host lets a bot play for %(name)s."),
    "let_in": N_("%(names)s let another device play as %(name)s."),
    "let_in_by_host": N_("The host let another device play as %(name)s."),
    "given_by_host": N_("The host let another device play as %(name)s, and shut the old ones out."),
    "thrown_out": N_("%(name)s threw out the device that had been let into their seat."),
    "new_host": N_("%(name)s is now the host."),
    "suggestions_on": N_("The host allows suggestions."),
    "suggestions_off": N_("The host no longer allows suggestions."),
    "suggested": N_("%(name)s asked for a suggestion."),
}


def by_step(stored: StoredTable) -> dict[int, list[Remark]]:
    """The remarks that follow each step, newest first. Of a suggestion they say only who asked."""
    roster, events = stored.roster, stored.history.events
    asked = (
        Remark(each.after, each.at, "suggested", roster.players[each.seat].id) for each in given_at(stored)
    )
    found: dict[int, list[Remark]] = {}
    for remark in sorted((*roster.remarks, *asked), key=attrgetter("at")):
        found.setdefault(events[min(remark.after, len(events)) - 1].step, []).insert(0, remark)
    return found


def sentence(roster: Roster, remark: Remark) -> str:
    def name_of(player: str) -> str:
        seat = roster.seat_of(player)
        return _("Someone who left") if seat is None else roster.names[seat]

    return _(SENTENCES[remark.kind], name=name_of(remark.player), names=listed([*map(name_of, remark.by)]))


def line(roster: Roster, remark: Remark) -> Markup:
    return Markup('<li><span data-announce="remark-{}">{}</span></li>').format(
        remark.at, sentence(roster, remark)
    )
