"""One thing that the coach says, and what it marks on the board: see coach.js."""

from dataclasses import dataclass

STEPS = 6
READ = "read"
"""The pick that the coach's own button makes. Like any pick, it lasts until the next move."""
NEXT = "#coach-next"


@dataclass(frozen=True)
class Beat:
    step: int
    text: str
    tap: tuple[str, ...] = ()
    """Selectors of the controls that may be pressed. The first that is in sight is marked."""
    look: tuple[str, ...] = ()
    """Selectors of what the text is about. The first that is in sight is marked, more faintly."""
