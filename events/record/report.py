"""What verification found, in words that a page can translate."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from events.canonical import Json
from events.refusal import N_

Translate = Callable[[str], str]

TITLES = {
    "format": N_("Format"),
    "commitment": N_("Seed"),
    "chain": N_("Chain"),
    "chance": N_("Shuffles and draws"),
    "moves": N_("Moves"),
    "timers": N_("Time and timers"),
    "result": N_("Result"),
    "signed_moves": N_("Who moved"),
    "people": N_("Seats and devices"),
    "attestations": N_("Refusals and rulings"),
    "signature": N_("Signature"),
    "seal": N_("Names and notes"),
    "receipts": N_("Receipts"),
    "signer": N_("Signer"),
}
"""Every check by its name, in the order of a report. The names are part of the API."""


class Wording:
    """A catalogue entry and its values. A value may be a Wording itself, so show it with `text`."""

    def __init__(self, template: str, **values: object) -> None:
        self.template = template
        self.values: Mapping[str, object] = values

    @classmethod
    def joined(cls, sentences: Sequence["Wording | str"], between: str = " ") -> "Wording":
        parts = {f"s{index}": sentence for index, sentence in enumerate(sentences)}
        return cls(between.join(f"%({name})s" for name in parts), **parts)

    def text(self, translate: Translate = str) -> str:
        values = {k: v.text(translate) if isinstance(v, Wording) else v for k, v in self.values.items()}
        return (self.template and translate(self.template)) % values

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Wording({self.text()!r})"


def quoted(value: object, longest: int = 70) -> str:
    """A value from a file, short and in plain ASCII, so that it is harmless in a terminal."""
    text = json.dumps(value, sort_keys=True, default=str).replace("\x7f", "\\u007f")
    return text if len(text) <= longest else text[: longest - 3] + "..."


@dataclass(frozen=True)
class Check:
    name: str
    ok: bool
    """False when the check found a fault."""
    seq: int | None
    """The first bad event, where there is one."""
    detail: Wording
    public_detail: Wording
    """Safe to show while the game runs: it tells nothing of the bag, a token, a contract or the seed."""
    checked: bool = True
    """False when the check found no fault but could not be completed. The detail says why."""
    not_signed: tuple[Json, ...] = ()
    """Only of `signed_moves`: each move of a seat that signs, which the joining key did not sign."""
    blames_the_file: bool = False
    """The fault is in a player's own file, and says nothing about the game."""

    @property
    def title(self) -> str:
        return TITLES[self.name]

    def to_json(self, *, public: bool = False, translate: Translate = str) -> Json:
        detail = (self.public_detail if public else self.detail).text(translate)
        return {"name": self.name, "ok": self.ok, "checked": self.checked, "seq": self.seq, "detail": detail}


def passed(name: str, template: str, **values: object) -> Check:
    detail = Wording(template, **values)
    return Check(name, True, None, detail, detail)


def unchecked(name: str, template: str, **values: object) -> Check:
    detail = Wording(template, **values)
    return Check(name, True, None, detail, detail, checked=False)


def failed(name: str, seq: int | None, template: str, **values: object) -> Check:
    """A fault whose detail holds no secret. The template may use `%(seq)s`."""
    detail = Wording(template, seq=seq, **values)
    return Check(name, False, seq, detail, detail)


def failed_in_secret(name: str, seq: int, template: str, **values: object) -> Check:
    """A fault whose detail may give away something hidden."""
    public = Wording(
        N_(
            "Event %(seq)s fails a check. The details could give away a secret, so you see them when "
            "the game ends."
        ),
        seq=seq,
    )
    return Check(name, False, seq, Wording(template, seq=seq, **values), public)


def not_reached(name: str) -> Check:
    return unchecked(name, N_("Not checked to the end, because another check failed first."))


@dataclass(frozen=True)
class Caution:
    """Something to know about a game that is sound. It holds no secret."""

    kind: str
    seat: int | None
    seq: int
    """The first event that it is about, or the last one before it."""
    words: Wording

    def to_json(self) -> Json:
        return {"kind": self.kind, "seat": self.seat, "seq": self.seq}


@dataclass(frozen=True)
class Report:
    checks: tuple[Check, ...]
    cautions: tuple[Caution, ...] = ()
    """None are given for a game that fails."""

    @property
    def ok(self) -> bool:
        return all(check.ok for check in self.checks)

    @property
    def failure(self) -> Check | None:
        """The fault to tell first: the one at the earliest event."""
        faults = (check for check in self.checks if not check.ok)
        return min(
            faults, key=lambda check: (check.blames_the_file, check.seq is None, check.seq or 0), default=None
        )

    @property
    def is_unsigned(self) -> bool:
        """Of a sound game: no player had a key, so who made the moves is the server's word."""
        return self.ok and all(check.name != "signed_moves" for check in self.checks)

    def __getitem__(self, name: str) -> Check:
        return {check.name: check for check in self.checks}[name]

    def to_json(self, *, public: bool = False, translate: Translate = str) -> Json:
        checks = [check.to_json(public=public, translate=translate) for check in self.checks]
        return {"ok": self.ok, "checks": checks, "cautions": [one.to_json() for one in self.cautions]}
