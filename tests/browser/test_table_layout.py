"""In every phase and on every screen, the board, controls and players are in view, and uncovered."""

from itertools import chain

import pytest

from tests.browser import phases
from tests.support.fit import LAPTOP, PHONE, SCREENS, SIDEWAYS, check_screens, large_text, resize

WALKS = {"mare-balticum": phases.baltic, "blackrock-city": phases.blackrock}
PARTS = (
    *("#status", "#hand-over", ".mb-chart", ".mb-captain", ".mb-controls"),
    *(".bc-ring", ".bc-gang", ".bc-figure", ".bc-buttons"),
)
PANELS = ", ".join((*PARTS, ".hint", ".explanation", ".bc-forecast", ".bc-outcome"))
# What a phase is about must be in view too.
SUBJECTS = {
    "harbour": "#hint",
    "actions": "#hint",
    "first bid": "#hint",
    "forecast": ".bc-forecast",
    "hourglass": "#b-sand",
    "robbery": ".bc-fresh",
    "explanation": "#explanation",
    "refusal": "#notice .toast",
    "banner": ".call",
}


def check(tab, phase, screens=SCREENS):
    in_view = [part for part in PARTS if tab.page.locator(part).count()]
    assert {".mb-chart", ".bc-ring"} & {*in_view}
    in_view += filter(None, [SUBJECTS.get(phase)])
    try:
        check_screens(tab.page, screens, in_view=in_view, panels=PANELS)
    except AssertionError as error:
        pytest.fail(f"In the phase {phase!r}:\n{error}")


@pytest.mark.parametrize(("game", "seats"), [("mare-balticum", 5), ("blackrock-city", 4)])
@pytest.mark.parametrize(("locale", "theme", "screen"), [("en", "light", PHONE), ("da", "dark", LAPTOP)])
def test_every_phase_fits_every_screen(server, new_device, game, seats, locale, theme, screen):
    table = phases.dealt(server, game, seats, turn_seconds=300)
    tab = new_device("touch", locale=locale, color_scheme=theme).sit(table, 0)
    resize(tab.page, screen)
    for phase in chain(WALKS[game](table, tab), phases.around(table, tab)):
        check(tab, phase)
        tab.check_accessibility()
        if locale == "da":
            with large_text(tab.page):
                check_screens(tab.page, [PHONE], panels=PANELS)


@pytest.mark.parametrize(("game", "seats"), [("mare-balticum", 3), ("blackrock-city", 2)])
def test_a_small_table_fits_and_the_board_holds_still(server, new_device, game, seats):
    table = phases.dealt(server, game, seats)
    tab = new_device("touch").sit(table, 0)
    board, controls = (
        tab.page.locator(parts) for parts in (".mb-chart, .bc-ring", ".mb-controls, .bc-buttons")
    )
    resize(tab.page, PHONE)
    place = board.bounding_box()
    assert place["height"] > 300
    for phase in WALKS[game](table, tab):
        if phase == "waiting":
            break
        assert board.bounding_box() == pytest.approx(place, abs=2), phase
        if phase in ("undo", "forecast"):
            check(tab, phase)
            resize(tab.page, SIDEWAYS)
            beside = board.bounding_box()
            assert beside["height"] > 330
            assert beside["x"] + beside["width"] < controls.bounding_box()["x"]
            resize(tab.page, PHONE)
    check(tab, "waiting")
