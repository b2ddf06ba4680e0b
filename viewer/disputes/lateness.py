"""What a player is told whose move a timer overtook."""

from flask import Response, render_template

from service import refusals
from service.disputes.findings import of_refusal
from service.play import Attempt
from service.problems import StalePrompt
from service.timeglas import current
from viewer.disputes.words import Found
from viewer.hypermedia import htmx, reply
from viewer.tab import Tab


def too_late(tab: Tab, attempt: Attempt) -> Response | None:
    """By how much it missed, and the way to dispute that. None if no deadline is on record for it."""
    sitting = current().store.cached(tab.sitting.id)
    if sitting is None or tab.seat is None or not htmx():
        return None
    for refused in refusals.latest(current(), sitting, tab.seat):
        found = of_refusal(sitting.history, refused, sitting.roster.names)
        if refused.arrived == attempt.arrived and found.ms is not None:
            notice = render_template(
                "disputes/too_late.html", tab=tab, found=Found.of(found), refusal=refused.id
            )
            return reply(notice, StalePrompt.status, retarget="#notice", reswap="innerHTML")
    return None
