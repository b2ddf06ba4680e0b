"""A page of evidence can hold hundreds of entries, so moves are let through while it is drawn."""

from flask import stream_template

from service.slices import in_slices


def render_in_slices(template: str, **context: object) -> str:
    return "".join(in_slices(stream_template(template, **context)))
