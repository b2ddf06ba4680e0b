"""All of people's words that go into a report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import msgspec

from events.canonical import Json
from events.errors import Forbidden
from events.people.caller import Caller
from events.refusal import N_
from service.audit import disputes
from service.audit.disputes import Case
from service.context import Context
from service.model.stored_table import StoredTable
from service.model.validation import is_blank
from service.review.notes.note_store import NOTES
from service.review.variations import exchange as variations
from service.review.variations.playing import tree_for
from viewer.library.report.options import Options
from viewer.studio.notes import UNMARKED
from viewer.studio.questions import seq_asked

Reword = Callable[[str], str]


def must_have_ended(stored: StoredTable) -> None:
    if not stored.table.has_ended:
        raise Forbidden(
            N_("A report shows the game’s secrets, so you can get one only when the game has ended.")
        )


def shared_notes(ctx: Context, stored: StoredTable) -> list[Json]:
    """Those shown on the game's own moves, each with the `seq` at which it is shown.

    As in the replay, one whose variation is gone is shown where that began.
    """
    tree, shown = tree_for(ctx, stored, Caller()), []
    for note in NOTES.visible(ctx, stored, Caller()):
        if not note.position:
            seq = seq_asked(stored.history, note.seq) if note.question else note.seq
            shown.append(note.published(stored.roster) | {"seq": seq})
        elif note.position not in tree and note.text:
            shown.append(note.published(stored.roster) | UNMARKED | {"is_stray": True})
    return shown


@dataclass(frozen=True)
class Material:
    stored: StoredTable
    title: str
    notes: list[Json]
    variations: list[Json]
    cases: list[Case]

    @classmethod
    def of(cls, ctx: Context, table_id: str, options: Options) -> "Material":
        must_have_ended(stored := ctx.store.load(table_id))
        ruled = [case for case in disputes.cases(ctx, stored) if case.ruling] if options.disputes else []
        title = "" if is_blank(options.title) else options.title.strip()
        return cls(stored, title, shared_notes(ctx, stored), variations.exported(ctx, stored), ruled)

    def reworded(self, reword: Reword) -> "Material":
        """With everything that someone has typed passed through `reword`, but for authors' names."""

        def within(part: Any, name: str = "") -> Any:
            if isinstance(part, dict):
                return {key: one if key == "attestations" else within(one, key) for key, one in part.items()}
            if isinstance(part, list | tuple):
                return [within(one) for one in part]
            return reword(part) if part and name.endswith(("text", "title", "reason")) else part

        def case(was: Case) -> Case:
            words = within(msgspec.to_builtins(was.dispute))
            return replace(was, dispute=msgspec.convert(words, type(was.dispute)))

        title, cases = reword(self.title), [*map(case, self.cases)]
        return Material(self.stored, title, within(self.notes), within(self.variations), cases)
