"""Whether anything on a page is covered or cut off, on the screens that families have."""

from contextlib import contextmanager
from pathlib import Path

SMALL_PHONE, PHONE, SIDEWAYS, LAPTOP = SCREENS = (320, 568), (390, 664), (844, 390), (1366, 650)
PANELS = ".card, .notice"
# People's names can be of any length, and these lines are told in full elsewhere.
MAY_SHORTEN = ".player-name, .call-where, #latest, #overheard"

_FIND = Path(__file__).with_suffix(".js").read_text().rstrip().removesuffix(";")
_TWO_FRAMES = "() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))"


def misfits(page, *, in_view=(), panels="", may_shorten="", within=None):
    """What is wrong with the page at its present size, as sentences.

    No control, panel or word may be clipped or off the side, no control or panel covered, and no word outside
    its button, cell or panel. It may take scrolling to reach them, but not to see what `in_view` selects.
    `panels` and `may_shorten` add selectors to the usual ones. An open dialog or menu is checked alone.
    """
    asked = {
        "within": within,
        "inView": list(in_view),
        "panels": ", ".join(filter(None, (PANELS, panels))),
        "mayShorten": ", ".join(filter(None, (MAY_SHORTEN, may_shorten))),
    }
    return page.evaluate(_FIND, asked)


def resize(page, screen):
    page.bring_to_front()
    page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    page.evaluate(_TWO_FRAMES)


def check_screens(page, screens=SCREENS, **how):
    """No `misfits` on any of these screens. The page is left at the size that it had."""
    before, found = tuple(page.viewport_size[side] for side in ("width", "height")), {}
    for screen in screens:
        resize(page, screen)
        if faults := misfits(page, **how):
            found[screen] = faults
    resize(page, before)
    assert not found, "\n".join(f"{w}x{h}: {fault}" for (w, h), faults in found.items() for fault in faults)


@contextmanager
def large_text(page, percent=200):
    """As the browser's own setting does it, so that media queries in rem follow too.

    Chromium only. A screenshot of the full page undoes it.
    """
    session = page.context.new_cdp_session(page)
    session.send("Page.enable")
    session.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * percent // 100}})
    try:
        page.wait_for_function(
            "(size) => getComputedStyle(document.documentElement).fontSize === size",
            arg=f"{16 * percent // 100}px",
        )
        yield
    finally:
        session.send("Page.setFontSizes", {"fontSizes": {"standard": 16}})
        session.detach()
