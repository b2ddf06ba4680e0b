"""Redis commands as data, so that several modules can add theirs to one atomic commit."""

from importlib.resources import files

import msgspec

Write = tuple[str | int, ...]


class Guard(msgspec.Struct, frozen=True, omit_defaults=True):
    """A commit goes ahead only if this command's answer is as expected. No answer counts as empty text."""

    command: tuple[str, ...]
    equals: str | None = None
    below: int | None = None


def lua(name: str) -> str:
    return files(__package__).joinpath(f"{name}.lua").read_text(encoding="utf-8")
