"""Firefox and WebKitGTK, which is Safari's engine. Every other browser test runs in Chromium."""

import json
import random
from collections import Counter

import pytest

from tests.browser.mare_balticum_clicks import hasty_move, presses
from tests.browser.studio_clicks import BALTIC, WEST, table_of
from tests.browser.test_mare_balticum import short_game  # noqa: F401
from tests.support import engines
from tests.support.checker import CHECKER
from tests.support.positions import PASS, bid
from tests.support.servers import wait_until
from tests.support.window import Window

# The file that "Save the evidence" would download.
CATCH_DOWNLOAD = """
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (file) => file.text().then((text) => { window.saved = text; });"""


def sit(window, url, table):
    """Takes the first seat through the lobby's form."""
    window.open(url + table.path)
    window.wait_for("body[data-connected=true]")
    window.type("#join-name", "Ann")
    window.follow("#join button")
    window.wait_for("body[data-connected=true]")


def making(move):
    return f".game-board [data-move='{json.dumps(move, sort_keys=True, separators=(',', ':'))}']"


def wait_for_move(table, view):
    """The move that was made in that position."""
    return wait_until(lambda: table.events(0, after=view["seq"]))[0]["data"]["move"]


def check_board(window):
    assert window.black_share_of_board() < 0.05
    assert not window.shows("#too-old")
    assert window.take_errors() == ""


def play_blackrock_city(window, remote):
    table = remote.open_table("blackrock-city", 2)
    sit(window, remote.url, table)
    table.tokens.append(None)
    table.sit("Bo")
    moves = {0: [bid(2), PASS], 1: [bid(1)]}
    while (view := table.view())["status"] == "playing":
        seat = view["waiting_for"][0]
        move = moves[seat].pop(0) if moves[seat] else PASS
        window.wait_for_seq(view["seq"])
        if seat == 1:
            table.move(seat, move)
            continue
        check_board(window)
        for index in range(move.get("healthy", 0)):
            window.press(f"#b-healthy-{index}")
        window.press(making(move))
        assert wait_for_move(table, view) == move
    window.wait_for_seq(view["seq"])
    assert view["status"] == "finished"
    assert "Ann" in window.wait_for("#result")
    assert window.take_errors() == ""


def check_evidence(window, folder):
    window.run(CATCH_DOWNLOAD + "document.querySelector('[data-save-evidence]').click();")
    evidence = wait_until(lambda: window.run("return window.saved;"))
    for text, tone in ((evidence, "good"), (evidence.replace('"Bo"', '"Cy"'), "bad")):
        (folder / "evidence.json").write_text(text)
        window.open(CHECKER)
        window.type("#files", str(folder / "evidence.json"))
        window.wait_for(f"#verdict.{tone}")
        if tone == "good":
            assert "made in your browser" in window.wait_for("#moves.good")
        assert window.take_errors() == ""


def play_mare_balticum(window, table):
    """The first seat makes each common move twice by mouse. The API makes the rest."""
    window.open(f"{table.api.url}{table.path}/claim#{table.tokens[0]}")
    window.follow("form:has([data-from-fragment]) button")
    dice, view, pressed = random.Random(0), table.view(), Counter()
    while view["status"] == "playing":
        seat = view["waiting_for"][0]
        view = view if view["seat"] == seat else table.view(seat)
        move = hasty_move(view, dice)
        if seat != 0 or pressed[move["type"]] == 2 or move["type"] == "pay_tax":
            view = table.move(seat, move, prompt=view["prompt"])
            continue
        window.wait_for_seq(view["seq"])
        if not pressed:
            check_board(window)
        for selector in presses(move):
            window.press(f".game-board {selector}")
        assert wait_for_move(table, view) == move
        view = table.view(0)
        pressed[move["type"]] += 1
    window.wait_for_seq(view["seq"])
    assert {"launch", "sail", "fish", "unload", "place_token"} <= pressed.keys()
    assert "Ann" in window.wait_for("#result")
    assert window.take_errors() == ""


def scrub(window, table, history):
    window.open(f"{table.api.url}{table.path}/replay")
    window.wait_for("body[data-connected=true]")
    last = len(history.steps()) - 2
    left, width, middle = window.run("""
      const slider = document.getElementById("slider");
      slider.scrollIntoView({ block: "nearest" });
      const { x, y, width, height } = slider.getBoundingClientRect();
      return [x, width, y + height / 2];""")
    window.drag(*((left + width * share, middle) for share in (0.1, 0.3, 0.9, 0.5)))
    number = window.run("return document.getElementById('slider').valueAsNumber;")
    assert number == pytest.approx(last / 2, abs=1 + last / 50)
    window.wait_for(f"#position[data-number='{number}']")
    window.press("[data-jump=on]")
    window.wait_for(f"#position[data-number='{number + 1}']")
    window.wait_for(f"#move-{number + 1}[aria-current]")
    check_board(window)

    # A colour that the browser cannot read is drawn black, and the check must see that.
    window.run("document.documentElement.style.setProperty('--night', 'unreadable');")
    assert window.black_share_of_board() > 0.2


# One test for each, since a browser takes longer to start than to play.
@pytest.mark.parametrize("engine", [engines.firefox, engines.webkit])
def test_both_games_are_played_checked_and_scrubbed(engine, server, remote, short_game, tmp_path):  # noqa: F811
    with engine(tmp_path) as send:
        window = Window(send)
        play_blackrock_city(window, remote)
        check_evidence(window, tmp_path)
        play_mare_balticum(window, short_game(3, 37))
        for history in (BALTIC, WEST):
            scrub(window, table_of(server, history), history)


@pytest.mark.parametrize(
    ("engine", "package"), [(engines.firefox, "firefox-esr"), (engines.webkit, "webkit2gtk")]
)
def test_a_missing_browser_fails_and_names_its_package(engine, package, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("TIMEGLAS_FIREFOX", raising=False)
    with pytest.raises(pytest.fail.Exception, match=f"apt install {package}"), engine(tmp_path):
        pass
