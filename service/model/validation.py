"""What people may type: names and longer text. It is kept exactly as typed."""

import unicodedata

from events.errors import Malformed
from events.refusal import N_

NAME_LENGTH = 40
TITLE_LENGTH = 80


def is_blank(text: str) -> bool:
    """Whether nothing would show: only spaces, or marks with no letter to sit on."""
    return all(
        unicodedata.category(character)[0] in "ZCM" or character in "\u2800\u3164" for character in text
    )


def has_controls(text: str, allowed: str = "") -> bool:
    return any(unicodedata.category(c) in ("Cc", "Cs") and c not in allowed for c in text)


def checked_name(name: str, limit: int = NAME_LENGTH) -> str:
    if len(name) > limit:
        raise Malformed(N_("A name has at most %(limit)s characters."), limit=limit)
    if is_blank(name):
        raise Malformed(N_("A name cannot be blank."))
    if has_controls(name):
        raise Malformed(N_("A name cannot hold line breaks or other control characters."))
    return name


def checked_title(title: str) -> str:
    """The name of a table or a tournament."""
    return checked_name(title, TITLE_LENGTH)


def table_name(typed: str) -> str:
    """A blank name is allowed."""
    return checked_title(typed) if typed.strip() else ""


def checked_text(text: str, limit: int) -> str:
    """Text that may have line breaks, which are kept as `\\n`."""
    text = text.replace("\r\n", "\n")
    if len(text) > limit:
        raise Malformed(
            N_("The text has %(length)s characters; the limit is %(limit)s."), length=len(text), limit=limit
        )
    if is_blank(text):
        raise Malformed(N_("The text cannot be blank."))
    if has_controls(text, allowed="\n\t"):
        raise Malformed(N_("The text cannot hold control characters."))
    return text
