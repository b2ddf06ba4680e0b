"""Answers a replay that fetches positions ahead and keeps them. The page's half is static/js/stepping.js."""

import hashlib
from collections.abc import Iterable, Mapping

import msgspec
from flask import Response, render_template, request
from marshmallow import Schema, fields, validate

from service.slices import in_slices
from viewer.http.forms import Hint, query
from viewer.http.replies import reply
from viewer.http.updates import BETWEEN, digests_in
from viewer.render.language import language
from viewer.render.regions import drawing

MOST_AHEAD = 11


class Ahead(Schema):
    then = fields.List(Hint(0), validate=validate.Length(max=MOST_AHEAD))


def asked_ahead() -> list[int]:
    """The further positions that are wanted, after the one that the request names."""
    places: list[int] = query(Ahead)["then"]
    return places


def revision_of(*sources: object) -> str:
    """A digest of all that positions are drawn from. When it changes, a page drops what it kept."""
    packed = msgspec.msgpack.encode((language.get(), sources), order="deterministic")
    return hashlib.blake2b(packed, digest_size=12).hexdigest()


def is_kept(revision: str) -> bool:
    """Whether the page shows the position that it asks for, at this revision. Then nothing need be drawn."""
    return bool(revision) and request.headers.get("Timeglas-Kept") == revision


def positions_in(
    template: str, contexts: Iterable[Mapping[str, object]], revision: str, is_public: bool = False
) -> Response:
    """Each position as the regions that differ from the one before. Without a revision, none is kept.

    `is_public` promises that the template's pieces hold nothing that anyone may not see.
    """
    has, changes = digests_in(request.headers.get("Timeglas-Has", "")), []
    for context in in_slices(contexts):
        with drawing(has, is_public=is_public) as drawn:
            swaps, has = drawn.changes(render_template(template, **context))
        changes.append(swaps)
    response = reply(BETWEEN.join(changes), reswap="none")
    response.headers["Timeglas-Revision"] = revision
    return response
