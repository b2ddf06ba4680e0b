"""A game to publish: one HTML file that needs nothing else."""

from flask import render_template
from markupsafe import Markup

from events.facts import ALL
from events.refusal import N_
from service import annotations, disputes
from service.attestations import game_key
from service.problems import Forbidden, Malformed
from service.sitting import Sitting
from service.timeglas import Timeglas
from service.words import has_controls, is_blank
from viewer.disputes import every_case
from viewer.games import PRESENTERS
from viewer.narration import outcome
from viewer.report.anonymity import without_names
from viewer.report.material import Material
from viewer.report.moments import moments
from viewer.scene import Scene
from viewer.styles import STATIC, style_files

TITLE_LENGTH = 120


def report_file(timeglas: Timeglas, sitting: Sitting, title: str, with_names: bool) -> bytes:
    """It holds no private note, and not the table's id, which would let a reader in."""
    must_have_ended(sitting)
    material = Material(
        sitting,
        _checked_title(title),
        annotations.exported(timeglas, sitting),
        [case for case in disputes.cases(timeglas, sitting) if case.ruling],
    )
    if not with_names:
        material = without_names(material)
    sitting = material.sitting
    heard = every_case(timeglas, sitting, sitting.roster.names) if material.cases else []
    page = render_template(
        "report/file.html",
        sitting=sitting,
        title=material.title or sitting.table.game.title,
        final=Scene.of(sitting.history, ALL, sitting.roster.names, prefix="final"),
        moments=moments(material, {case.dispute.id: evidence for case, evidence in heard}),
        outcome=outcome,
        presenter=(presenter := PRESENTERS[sitting.table.game.id]),
        key=game_key(timeglas, sitting.roster.signed_by),
        styles=_styles("base", presenter.folder, "disputes", "report"),
    )
    return page.encode()


def must_have_ended(sitting: Sitting) -> None:
    if not sitting.table.has_ended:
        raise Forbidden(N_("A report shows the game's secrets, so it is offered once the game has ended."))


def _checked_title(title: str) -> str:
    if len(title) > TITLE_LENGTH or has_controls(title):
        raise Malformed(N_("A title is one line of at most %(limit)s characters."), limit=TITLE_LENGTH)
    return "" if is_blank(title) else title.strip()


def _styles(*names: str) -> Markup:
    files = (STATIC / file for name in names for file in style_files(name))
    return Markup("\n".join(file.read_text(encoding="utf-8") for file in files))
