"""Errors whose messages a page can translate."""


def N_(message: str) -> str:
    """Marks a message for the translation catalogues; a page translates it when it is shown."""
    return message


class Term(str):
    """A value in a message that is a catalogue entry itself, such as a place's name. Never a user's text."""


class WordedError(Exception):
    """An error whose English message is a catalogue entry with `%(named)s` values."""

    def __init__(self, template: str, **values: object) -> None:
        super().__init__(template % values)
        self.template = template
        self.values = values


class Refusal(WordedError):
    """A well-formed command that the rules forbid. `rule` is None where no game rule is concerned."""

    def __init__(self, rule: str | None, template: str, **values: object) -> None:
        super().__init__(template, **values)
        self.rule = rule
