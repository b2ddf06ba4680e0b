"""Showing how far a long command has come."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import click

T = TypeVar("T")


@contextmanager
def progress(label: str, length: int) -> Iterator[Callable[[int], None]]:
    """Gives what advances the bar. That is on standard error, and only if a terminal shows it."""
    hidden = length < 2 or not sys.stderr.isatty()
    with click.progressbar(length=length, label=f"{label:<9}", file=sys.stderr, hidden=hidden) as bar:
        yield bar.update


def shown(label: str, things: Collection[T]) -> Iterator[T]:
    with progress(label, len(things)) as advance:
        for thing in things:
            yield thing
            advance(1)
