"""Each game's lesson by touch, knowing only what is on the screen, and the pictures that open its rules."""

import pytest
from playwright.sync_api import expect

from events.games import GAMES
from tests.support.fit import PHONE, SCREENS, SMALL_PHONE, check_screens, large_text, misfits, resize

IN_VIEW = ["#status", "#coach-tap"]
ASKS_OR_HAS_ENDED = """() => document.getElementById('coach-end') || (
  document.querySelector('#coach-tap:not([hidden])')
  && !document.querySelector('#live[aria-busy=true], #mover.htmx-request, .tap-guard'))"""
WRONG_PLACES = """() => {
  const ring = document.getElementById('coach-tap').getBoundingClientRect();
  const right = Object.values(JSON.parse(document.getElementById('status').dataset.marks))
    .flatMap((marks) => marks.tap).filter((selector) => !selector.startsWith('#b-space'));
  const reach = 16;  // The browser moves a touch to a control that is this near.
  return [...document.querySelectorAll('#b-board :is(button, [role=button], [data-spot])')]
    .filter((control) => !right.some((selector) => control.matches(selector)))
    .map((control) => control.getBoundingClientRect())
    .filter((box) => box.width && box.bottom < innerHeight)
    .map((box) => [box.x + box.width / 2, box.y + box.height / 2])
    .filter(([x, y]) => Math.hypot(x - ring.x - ring.width / 2, y - ring.y - ring.height / 2)
      > Math.max(ring.width, ring.height) / 2 + reach)
    .slice(-6);
}"""


def phone(new_device, screen, **options):
    return new_device("touch", viewport=dict(zip(("width", "height"), screen, strict=True)), **options)


def said(page):
    return page.locator("#ask").text_content()


def steps(page):
    """Each step's number, once the coach asks for a tap, until the lesson has ended."""
    while True:
        page.wait_for_function(ASKS_OR_HAS_ENDED)
        if page.locator("#coach-end").count():
            return
        yield int(page.locator("#coach-step").text_content().partition("/")[0])


def tap_the_ring(page, across=0.5):
    before, ring = said(page), page.locator("#coach-tap").bounding_box()
    page.touchscreen.tap(ring["x"] + ring["width"] * across, ring["y"] + ring["height"] / 2)
    page.wait_for_function("(before) => document.getElementById('ask').textContent !== before", arg=before)


@pytest.mark.parametrize(("game", "last_tap"), [("mare-balticum", 5), ("blackrock-city", 6)])
def test_a_child_taps_what_is_ringed_wins_and_goes_on_to_a_real_game(new_device, game, last_tap):
    device = phone(new_device, PHONE)
    tab = device.open()
    page = tab.page
    tab.press(page.get_by_role("link", name="New here?"))
    expect(page.get_by_role("heading", name="Learn to play")).to_be_visible()
    tab.press(tab.button(f"Learn {GAMES[game].title}"))
    expect(page.locator("#ask")).to_contain_text("wins!")
    tab.check_accessibility()

    seen = []
    for step in steps(page):
        seen.append(step)
        check_screens(page, (*SCREENS, SMALL_PHONE[::-1]), in_view=IN_VIEW, panels=".coach")
        tap_the_ring(page)
    assert seen == sorted(seen)
    assert set(seen) == set(range(1, last_tap + 1))

    assert said(page) == "You won!"
    check_screens(page, in_view=["#play-for-real"])
    tab.check_accessibility()
    lesson = page.url
    tab.press(tab.button("Play a real game"))
    page.locator("#position[data-my-turn]").wait_for()
    real = device.watch(page.url.partition("/tables/")[2].partition("?")[0]).view()
    assert (real["game"], real["branch"], real["bots"]) == (game, False, [None, "easy", "easy"])
    assert page.url != lesson
    expect(page.locator(".coach, #coach-tap")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES)
def test_wrong_taps_reloading_back_and_a_second_tab_never_strand_the_learner(new_device, game):
    device = phone(new_device, SMALL_PHONE, locale="da", color_scheme="dark")
    tab = device.open("/learn")
    page = tab.page
    check_screens(page)
    tab.press(page.locator(f"#learn-{game}"))
    tab.wait_live()
    table = page.url

    def come_back():
        page.go_back()
        tab.press(page.locator(f"#learn-{game}"))
        page.wait_for_url(table)

    def go_on_in_a_second_tab():
        other = device.open(table).wait_live()
        for _step in steps(other.page):
            if other.seq > seq:
                break
            tap_the_ring(other.page)
        other.page.close()
        tab.wait_for_seq(seq + 1)

    mishaps, wrong_taps = {2: come_back, 3: page.reload, 4: go_on_in_a_second_tab}, 0
    for step in steps(page):
        before, seq = said(page), tab.seq
        if step in mishaps:
            mishaps.pop(step)()
            continue
        check_screens(page, in_view=IN_VIEW, panels=".coach")
        for place in page.evaluate(WRONG_PLACES):
            page.touchscreen.tap(*place)
            wrong_taps += 1
        assert said(page) == before
        assert misfits(page, in_view=IN_VIEW) == []
        tap_the_ring(page, across=0.04)
    assert (said(page), mishaps) == ("Du vandt!", {})
    assert wrong_taps > 20


@pytest.mark.parametrize("locale", ["en", "da"])
def test_the_rules_open_with_one_screen_of_pictures_and_fit_with_large_text(new_device, locale):
    tab = phone(new_device, PHONE, locale=locale).open("/learn")
    page = tab.page
    for game in GAMES:
        page.goto(f"{tab.device.url}/rules/{game}")
        resize(page, PHONE)
        assert misfits(page, in_view=["#glance"]) == []
        drawn = page.locator("#glance use").evaluate_all("(uses) => uses.map((use) => use.getBBox().width)")
        assert len(drawn) > 12
        assert all(drawn)
        resize(page, SMALL_PHONE)
        assert misfits(page) == []
        with large_text(page):
            assert misfits(page) == []
    tab.press(page.locator("#glance .primary"))
    expect(page.locator("#coach-step")).to_have_text("1/6")


def test_a_reload_keeps_the_learner_at_a_step_that_needed_no_move(new_device):
    tab = phone(new_device, PHONE).open("/learn")
    tab.press(tab.page.locator("#learn-blackrock-city"))
    tab.wait_live().press(tab.button("OK"))
    expect(tab.page.locator("#coach-step")).to_have_text("2/6")
    tab.page.reload()
    expect(tab.page.locator("#coach-step")).to_have_text("2/6")
