"""What the person at the terminal is told."""

from contextlib import suppress

import click

from service.monitoring import logs


class HostingError(click.ClickException):
    """The server cannot run. The message says why, and what to do."""


def say(message: str, *, err: bool = False) -> None:
    if logs.is_structured():
        logs.note(click.unstyle(message).strip())
        return
    # A closed terminal or pipe must not take the games down with it.
    with suppress(OSError):
        click.echo(message, err=err)


def tell(message: str) -> None:
    """What is not a command's output, and so must stay out of a pipe."""
    say(message, err=True)


def warn(message: str) -> None:
    if logs.is_structured():
        logs.log.warning("%s", message)
        return
    with suppress(OSError):
        click.echo(f"{click.style('Warning:', fg='yellow')} {message}", err=True)
