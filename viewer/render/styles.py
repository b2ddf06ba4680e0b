"""Finds stylesheets by name. A large one is a folder, whose files apply in the order of their names."""

from functools import cache
from pathlib import Path

STATIC = Path(__file__).parents[1] / "static"


@cache
def style_files(name: str) -> list[str]:
    """Their paths within the static folder."""
    parts = sorted(STATIC.joinpath("css", name).glob("*.css"))
    return [part.relative_to(STATIC).as_posix() for part in parts] or [f"css/{name}.css"]
