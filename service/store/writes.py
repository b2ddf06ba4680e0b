"""Redis commands as data, so that several modules can add theirs to one atomic commit."""

from importlib.resources import files

Write = tuple[str | int, ...]


def lua(name: str) -> str:
    return files(__package__).joinpath(f"{name}.lua").read_text()
