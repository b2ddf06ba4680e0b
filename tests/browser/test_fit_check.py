"""The check that other tests rely on finds each kind of fault, and only those."""

from tests.support.fit import PHONE, large_text, misfits, resize

BUTTON = '<button id="b" style="width: 100px; height: 40px">Go</button>'
LID = '<div id="lid" style="position: fixed; top: 0; width: 30px; height: 30px"></div>'
BELOW = f'<div style="height: 900px"></div>{BUTTON}'
CASES = [
    (BUTTON, {}, []),
    (BUTTON + LID, {}, ["#b is covered by #lid"]),
    (f'<div id="box" style="height: 30px; overflow: hidden">{BUTTON}</div>', {}, ["#b is cut off by #box"]),
    (f'<div style="height: 30px; overflow: auto">{BUTTON}</div>', {}, []),
    (
        f'<div style="margin-left: 300px">{BUTTON}</div>',
        {},
        ["the page is 408 px wide, by #b", "#b is off the screen"],
    ),
    ('<p id="p" style="width: 9px; overflow: hidden">Gdańsk</p>', {}, ['"Gdańsk" is cut off by #p']),
    ('<p id="p" class="card" style="width: 9px">Gdańsk</p>', {}, ['"Gdańsk" spills out of #p']),
    ('<table><td id="c" style="max-width: 9px">Gdańsk</table>', {}, ['"Gdańsk" spills out of #c']),
    (BELOW, {}, []),
    (BELOW, {"in_view": ["#b", "#gone"]}, ["#b is off the screen", "#gone is not shown"]),
]


def test_the_check_finds_what_is_covered_or_cut_off(browser):
    with browser.new_context() as context:
        page = context.new_page()
        resize(page, PHONE)
        for markup, how, faults in CASES:
            page.set_content(f"<!doctype html>{markup}")
            assert misfits(page, **how) == faults, markup
        with large_text(page):
            assert page.evaluate("matchMedia('(width < 13rem)').matches")
