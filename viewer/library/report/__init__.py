"""A game to publish: one HTML file that needs nothing else."""

import base64
import hashlib
import re

from flask import render_template
from markupsafe import Markup

from service.context import Context
from service.play.attestations import game_key
from service.review.analysis.whole_game import analysis_of
from viewer.audit import every_case
from viewer.games import presenter_of
from viewer.games.narration import outcome
from viewer.library.report.anonymity import Anonymity, Preview
from viewer.library.report.boards import draw_boards
from viewer.library.report.material import Material
from viewer.library.report.options import Options
from viewer.library.report.route import links_of, route
from viewer.library.report.stops import scene_of
from viewer.render.styles import STATIC, style_files

STYLES = ("disputes", "written", "stop", "report", "lesson")


def report_file(ctx: Context, table_id: str, options: Options) -> bytes:
    """It holds no private note, and not the table's id, which would let a reader in."""
    material = Material.of(ctx, table_id, options)
    if not options.names:
        material = Anonymity(material, options).applied()
    stored = material.stored
    heard = every_case(ctx, stored, stored.roster.names) if material.cases else []
    points = analysis_of(ctx, stored).turning_points if options.turning_points else ()
    script, (links, linked) = _script("picks", "quiz", "lesson"), links_of(material)
    evidence = {case.dispute.id: found for case, found in heard}
    page = render_template(
        "report/file.html",
        stored=stored,
        title=material.title or stored.table.game.title,
        final=scene_of(stored.history, stored.roster.names),
        boards=draw_boards(route(material, evidence, points, linked)),
        links=links,
        outcome=outcome,
        presenter=(presenter := presenter_of(stored.table.game)),
        key=game_key(ctx, stored.roster.signed_by),
        styles=_styles("base", "too-old", presenter.folder, *STYLES),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    # A title or a dispute's statement can hold the table's address too.
    return page.replace(stored.id, "…").encode()


def names_preview(ctx: Context, table_id: str, options: Options) -> Preview:
    return Anonymity(Material.of(ctx, table_id, options), options).preview()


def _script(*modules: str) -> str:
    """As one module, since a file can import nothing. Each must come after those that it imports."""
    joined = "\n".join((STATIC / f"js/{name}.js").read_text(encoding="utf-8") for name in modules)
    return re.sub(r"^import .*;$|^export ", "", joined, flags=re.MULTILINE)


def _styles(*names: str) -> Markup:
    files = (STATIC / file for name in names for file in style_files(name))
    styles = "\n".join(file.read_text(encoding="utf-8") for file in files)
    return Markup(re.sub(r"\s*\n\s*", "\n", re.sub(r"/\*.*?\*/", "", styles, flags=re.DOTALL)))
