"""The one window of a browser from engines.py, used as a person with a mouse would."""

import base64
import io
from contextlib import suppress

from PIL import Image

from tests.support.servers import wait_until

# A page's errors outlast it in sessionStorage.
WATCH = """
  const note = (error) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\n`; };
  addEventListener("error", ({ message }) => note(message));
  addEventListener("unhandledrejection", ({ reason }) => note(reason));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(violatedDirective));"""

# A point at which a press reaches one of them, if it is not moving.
POINT = """
  for (const target of document.querySelectorAll(arguments[0])) {
    if (target.getAnimations().some((one) => one.effect.getTiming().iterations === 1)) continue;
    target.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = target.getBoundingClientRect();
    for (const [across, down] of [[0.5, 0.5], [0.3, 0.3], [0.7, 0.7]]) {
      const point = [Math.round(x + width * across), Math.round(y + height * down)];
      if (width && target.contains(document.elementFromPoint(...point))) return point;
    }
  }"""

# The largest drawing of the board that is shown, as far as it is in the window.
BOARD = """
  const area = (drawing) => drawing.getBoundingClientRect().width * drawing.getBoundingClientRect().height;
  const [board] = [...document.querySelectorAll(".game-board svg")].sort((a, b) => area(b) - area(a));
  board.scrollIntoView({ block: "center", behavior: "instant" });
  const { left, top, right, bottom } = board.getBoundingClientRect();
  return [Math.max(left, 0), Math.max(top, 0), Math.min(right, innerWidth), Math.min(bottom, innerHeight)];"""


class Window:
    def __init__(self, send):
        self.send = send
        send("resize", width=1300, height=950)

    def open(self, url):
        self.send("open", url=url)
        self.run(WATCH)

    def run(self, script, *arguments):
        return self.send("run", script=script, args=list(arguments))

    def wait_for(self, selector):
        """Its text."""
        script = "const found = document.querySelector(arguments[0]); return found && [found.textContent];"
        return wait_until(lambda: self.run(script, selector))[0]

    def wait_for_seq(self, seq):
        self.wait_for(f"#live:not([aria-busy=true]) #position[data-seq='{seq}']")

    def shows(self, selector):
        return self.run("return document.querySelector(arguments[0]).getClientRects().length > 0;", selector)

    def drag(self, *points):
        first, *rest = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in points
        )
        steps = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        self.send("act", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])

    def press(self, selector):
        self.drag(wait_until(lambda: self.run(POINT, selector)))

    def follow(self, selector):
        """Presses what leads to another page, and waits for that."""

        def has_arrived():
            # A script that is running when its page goes is refused.
            with suppress(AssertionError):
                return self.run("return !window.isLeft && document.readyState === 'complete';")

        self.run("window.isLeft = true;")
        self.press(selector)
        wait_until(has_arrived)
        self.run(WATCH)

    def type(self, selector, text):
        """Into a file's field, its path."""
        [element] = self.run("return document.querySelector(arguments[0]);", selector).values()
        self.send("type", id=element, text=text)

    def photograph(self):
        return Image.open(io.BytesIO(base64.b64decode(self.send("photograph")))).convert("RGB")

    def black_share_of_board(self):
        box = self.run(BOARD)
        assert min(box[2] - box[0], box[3] - box[1]) > 200
        shades = self.photograph().crop(box).convert("L").histogram()
        return sum(shades[:16]) / sum(shades)

    def take_errors(self):
        return self.run(
            "const { errors } = sessionStorage; delete sessionStorage.errors; return errors ?? '';"
        )
