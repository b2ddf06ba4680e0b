"""What a step does on the board, in order: the page's half is static/js/motion.js.

Cues only animate a position that is already drawn. A place is a selector, and a sprite is a symbol's id.
"""

from collections.abc import Sequence


class Cues:
    """Each method starts something at the present moment, and `wait` moves that moment on."""

    def __init__(self, prefix: str) -> None:
        self.listed: list[list[object]] = []
        self._prefix, self._now = prefix, 0

    def place(self, name: str) -> str:
        """A part of the board by its id, and perhaps a selector within it."""
        return f"#{self._prefix}-{name}"

    def wait(self, ms: int) -> None:
        self._now += ms

    def sound(self, name: str) -> None:
        self._add("sound", 0, name)

    def fly(self, ms: int, sprite: str, way: Sequence[str], lies_there: bool = False, seat: int = 0) -> None:
        """With `lies_there` it shows at the first place until it leaves. `seat` gives it its colour."""
        self._add("fly", ms, sprite, way, lies_there, seat)

    def show(self, place: str) -> None:
        """It is hidden until now."""
        self._add("show", 0, place)

    def glide(self, ms: int, place: str) -> None:
        """From where that piece was."""
        self._add("glide", ms, place)

    def ride(self, ms: int, place: str, stops: int, degrees: int) -> None:
        """Round the board's centre, stop by stop, and what is marked data-upright in it stays so."""
        self._add("ride", ms, place, stops, degrees)

    def turn(self, ms: int, place: str) -> None:
        """That spot turns over, if it showed another sprite before."""
        self._add("turn", ms, place)

    def rise(self, sprite: str, place: str) -> None:
        self._add("rise", 900, sprite, place)

    def fall(self, sprite: str, place: str, seat: int) -> None:
        self._add("fall", 1000, sprite, place, seat)

    def swell(self, place: str) -> None:
        self._add("swell", 350, place)

    def shake(self, place: str) -> None:
        self._add("shake", 400, place)

    def announce(self, ms: int, sprite: str, text: str, place: str, seat: int = 0) -> None:
        self._add("announce", ms, sprite, text, place, seat)

    def _add(self, verb: str, ms: int, *rest: object) -> None:
        self.listed.append([verb, self._now, ms, *rest])
