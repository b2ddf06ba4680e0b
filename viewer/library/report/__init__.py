"""A game to publish: one HTML file that needs nothing else."""

from flask import render_template
from markupsafe import Markup

from events.facts import ALL
from events.refusal import N_
from service.audit import disputes
from service.context import Context
from service.model.errors import Forbidden, Malformed
from service.model.stored_table import StoredTable
from service.model.validation import has_controls, is_blank
from service.play.attestations import game_key
from service.review import notes
from viewer.audit import every_case
from viewer.games import PRESENTERS
from viewer.games.narration import outcome
from viewer.games.scene import Scene
from viewer.library.report.anonymity import without_names
from viewer.library.report.material import Material
from viewer.library.report.moments import moments
from viewer.render.styles import STATIC, style_files

TITLE_LENGTH = 120


def report_file(ctx: Context, stored: StoredTable, title: str, with_names: bool) -> bytes:
    """It holds no private note, and not the table's id, which would let a reader in."""
    must_have_ended(stored)
    material = Material(
        stored,
        _checked_title(title),
        notes.exported(ctx, stored),
        [case for case in disputes.cases(ctx, stored) if case.ruling],
    )
    if not with_names:
        material = without_names(material)
    stored = material.stored
    heard = every_case(ctx, stored, stored.roster.names) if material.cases else []
    page = render_template(
        "report/file.html",
        stored=stored,
        title=material.title or stored.table.game.title,
        final=Scene.of(stored.history, ALL, stored.roster.names, prefix="final"),
        moments=moments(material, {case.dispute.id: evidence for case, evidence in heard}),
        outcome=outcome,
        presenter=(presenter := PRESENTERS[stored.table.game.id]),
        key=game_key(ctx, stored.roster.signed_by),
        styles=_styles("base", presenter.folder, "disputes", "report"),
    )
    return page.encode()


def must_have_ended(stored: StoredTable) -> None:
    if not stored.table.has_ended:
        raise Forbidden(N_("A report shows the game's secrets, so it is offered once the game has ended."))


def _checked_title(title: str) -> str:
    if len(title) > TITLE_LENGTH or has_controls(title):
        raise Malformed(N_("A title is one line of at most %(limit)s characters."), limit=TITLE_LENGTH)
    return "" if is_blank(title) else title.strip()


def _styles(*names: str) -> Markup:
    files = (STATIC / file for name in names for file in style_files(name))
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in files))
