"""A page can be megabytes long. Drawing or compressing that in one go would hold up every table."""

from collections.abc import Iterator

from flask import stream_template
from markupsafe import Markup

from service.slices import in_slices

PART_LENGTH = 100_000


def render_in_slices(template: str, **context: object) -> Markup:
    return Markup("".join(in_slices(stream_template(template, **context))))


def in_parts(text: str) -> str | Iterator[str]:
    """For a response's body."""
    if len(text) <= PART_LENGTH:
        return text
    return in_slices(text[at : at + PART_LENGTH] for at in range(0, len(text), PART_LENGTH))
