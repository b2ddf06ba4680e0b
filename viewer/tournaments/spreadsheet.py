"""The standings as a file that a spreadsheet opens as it is meant."""

import csv
import re
import unicodedata
from io import StringIO

from babel.dates import get_month_names
from babel.numbers import get_decimal_symbol

from service.model.stored_tournament import StoredTournament
from service.slices import in_slices
from service.tournaments.results import standings_of
from viewer.render.language import LANGUAGES, _, locale
from viewer.render.numbers import number

_MONTHS = "|".join(
    re.escape(month.rstrip("."))
    for code in LANGUAGES
    for width in ("wide", "abbreviated")
    for month in get_month_names(width, locale=code).values()
)
_NOT_TEXT = re.compile(rf"[-=+@#(.,$€£\d]|(true|false|sand|falsk)$|({_MONTHS})\W*\d", re.IGNORECASE)
_FORMULA_WITHIN = re.compile(r'([,;][\s"]*)(?=[-=+@])')


def as_text(name: str) -> str:
    """An apostrophe keeps a name from being read as a formula, a number, a date or a truth value.

    A spreadsheet that expects the other delimiter begins a cell within the name, so one goes there too.
    """
    seen = "".join(c for c in unicodedata.normalize("NFKC", name) if unicodedata.category(c) != "Cf").strip()
    return ("'" if _NOT_TEXT.match(seen) else "") + _FORMULA_WITHIN.sub(r"\1'", name)


def standings_csv(stored: StoredTournament) -> bytes:
    """Excel needs the byte order mark to read UTF-8, and semicolons where the comma is for decimals."""
    names = {player.id: player.name for player in stored.roster.players}
    rounds = [_("Round %(number)s", number=n + 1) for n in range(len(stored.tournament.rounds))]
    writer = csv.writer(file := StringIO(), delimiter=";" if get_decimal_symbol(locale()) == "," else ",")
    writer.writerow([_("Rank"), _("Name"), _("Points"), _("Games"), _("Wins"), _("Opponents"), *rounds])
    for row in in_slices(standings_of(stored)):
        totals = map(number, (row.points, row.games, row.wins, row.opposition))
        scores = (number(score.points) if score and score.place else "" for score in row.scores)
        writer.writerow([row.rank, as_text(names[row.player]), *totals, *scores])
    return file.getvalue().encode("utf-8-sig")
