"""Beginning a lesson. A game's starts at a position, as a branch does, and so is not taken for a deal."""

from events.errors import NotFound
from events.lessons import LESSONS
from events.lessons.lesson import LEARNER
from events.people.caller import Caller
from events.people.state import Kind
from events.refusal import N_
from service.context import Context
from service.learn import tour
from service.model.stored_table import StoredTable
from service.play import lobby, people
from service.play.listings import own_tables

TOUR = "tour"
"""The lesson that teaches disputing, annotating and verifying. The others have their games' ids."""
TABLES_LOOKED_AT = 30


def progress(stored: StoredTable) -> int | None:
    """How many of a game's lesson's moves have been made. None unless its learner is following it."""
    table = stored.table
    if stored.roster.kind != "lesson" or table.status in ("open", "abandoned") or table.bots[LEARNER]:
        return None
    return LESSONS[table.game.id].played(stored.history)


def begin(ctx: Context, lesson_id: str, caller: Caller, name: str) -> StoredTable:
    """The caller's unfinished table of that lesson, or else a new one."""
    if lesson_id not in (TOUR, *LESSONS):
        raise NotFound(N_("There is no such game here."))
    for stored in own_tables(ctx, caller, ended=False, most=TABLES_LOOKED_AT):
        following = stored.table.game.id if progress(stored) is not None else stored.roster.kind
        if following == lesson_id and LEARNER in caller.seats(stored.roster):
            return stored
    kind: Kind = "lesson" if (lesson := LESSONS.get(lesson_id)) else "tour"
    if lesson:
        blank = people.blank_table(ctx, lesson.game, lesson.seats, lesson.options, lesson.position)
    else:
        blank = people.blank_table(ctx, tour.GAME, tour.SEATS, tour.OPTIONS)
    return lobby.open_against_bots(ctx, blank, caller, name, kind)
