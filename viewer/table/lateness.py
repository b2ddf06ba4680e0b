"""What a player is told when their move came after a timer ran out."""

from dataclasses import dataclass

from flask import Response, render_template

from events.errors import StalePrompt
from service.audit.disputes.findings import Finding, of_refusal
from service.http.context import current
from service.play import refusal_log
from service.play.commands import Attempt
from viewer.http.replies import htmx, reply
from viewer.render.language import gettext
from viewer.table.tab import Tab


@dataclass(frozen=True)
class WordedFinding:
    kind: str
    headline: str
    details: list[str]

    @classmethod
    def of(cls, finding: Finding) -> "WordedFinding":
        details = [detail.text(gettext) for detail in finding.details]
        return cls(finding.kind, finding.headline.text(gettext), details)


def too_late(tab: Tab, attempt: Attempt) -> Response | None:
    """By how much it missed, and the way to dispute that. None if no deadline is on record for it."""
    stored = current().store.cached(tab.stored.id)
    if stored is None or tab.seat is None or not htmx():
        return None
    for refused in refusal_log.latest(current(), stored, tab.seat):
        found = of_refusal(stored.history, refused, stored.roster.names)
        if refused.arrived == attempt.arrived and found.ms is not None:
            notice = render_template(
                "disputes/too_late.html", tab=tab, found=WordedFinding.of(found), refusal=refused.id
            )
            return reply(notice, StalePrompt.status, retarget="#notice", reswap="innerHTML")
    return None
