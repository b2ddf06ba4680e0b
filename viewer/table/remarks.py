"""The log's lines about people: a view of their events."""

from collections.abc import Iterator

from markupsafe import Markup

from events.people import facts
from events.people.facts import Entry, Remark
from events.people.roster import Roster
from events.people.state import HOST, OPERATOR, Settings
from events.refusal import N_
from service.model.stored_table import StoredTable
from viewer.render.language import _, listed

SENTENCES = {
    "minded": N_("%(names)s agreed to let a bot play for %(name)s."),
    "minded_by_host": N_("The host lets a bot play for %(name)s."),
    "let_in": N_("%(names)s let another device in as %(name)s."),
    "let_in_by_host": N_("The host let another device play as %(name)s."),
    "given_by_host": N_("The host let another device play as %(name)s, and shut the old ones out."),
    "shut_out": N_("%(names)s shut out the earlier devices of %(name)s."),
    "accepted": N_("%(name)s accepted the device that had been let in."),
    "thrown_out": N_("%(name)s threw out the device that had been let into their seat."),
    "new_host": N_("%(name)s is now the host."),
    "suggestions_on": N_("The host allows suggestions."),
    "suggestions_off": N_("The host no longer allows suggestions."),
    "suggested": N_("%(name)s asked for a suggestion."),
}
_PLAIN: dict[type, str] = {
    facts.AdmissionAccepted: "accepted",
    facts.AdmissionRevoked: "thrown_out",
    facts.HostChanged: "new_host",
    facts.SuggestionGiven: "suggested",
}


def by_step(stored: StoredTable) -> dict[int, list[Remark]]:
    """The remarks that follow each step, newest first."""
    events, found = stored.history.events, dict[int, list[Remark]]()
    for remark in _remarks(stored.roster.entries):
        found.setdefault(events[min(remark.after, len(events)) - 1].step, []).insert(0, remark)
    return found


def _remarks(entries: tuple[Entry, ...]) -> Iterator[Remark]:
    settings = Settings()
    for entry in entries:
        when, fact = (entry.after, entry.at), entry.fact
        if isinstance(fact, facts.Opened | facts.Migrated):
            settings = fact.people.settings
            yield from getattr(fact, "remarks", ())
        elif isinstance(fact, facts.SettingsChanged):
            if fact.settings.suggestions != settings.suggestions and entry.after > 1:
                yield Remark(*when, "suggestions_on" if fact.settings.suggestions else "suggestions_off", "")
            settings = fact.settings
        elif isinstance(fact, facts.DeviceAdmitted):
            yield Remark(*when, "let_in", fact.member, fact.admission.by)
        elif isinstance(fact, facts.DevicesShutOut):
            yield Remark(*when, "shut_out", fact.member, (entry.by,))
        elif isinstance(fact, facts.BotCalledIn):
            yield Remark(*when, "minded", fact.member, fact.by)
        elif type(fact) in _PLAIN:
            yield Remark(*when, _PLAIN[type(fact)], getattr(fact, "member", ""))


def sentence(roster: Roster, remark: Remark) -> str:
    def name_of(member: str) -> str:
        if (seat := roster.seat_of(member)) is not None:
            return roster.names[seat]
        if member in (HOST, OPERATOR):
            return (
                _("the server’s owner")
                if member == OPERATOR
                else _("the organiser")
                if roster.placement
                else _("the host")
            )
        return _("players at other tables") if roster.placement else _("Someone who left")

    names = listed([*dict.fromkeys(map(name_of, remark.by))])
    said = _(SENTENCES[remark.kind], name=name_of(remark.player), names=names)
    is_a_name = roster.seat_of(remark.by[0] if remark.by else remark.player) is not None
    return said if is_a_name else said[:1].upper() + said[1:]


def line(roster: Roster, remark: Remark) -> Markup:
    return Markup('<li><span data-announce="remark-{}-{}-{}">{}</span></li>').format(
        remark.at, remark.kind, remark.player, sentence(roster, remark)
    )
