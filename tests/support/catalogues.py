"""Compares the source's messages with the Danish catalogues. Run it to list what is missing."""

import re
from collections import defaultdict
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po

ROOT = Path(__file__).parents[2]
KEYWORDS = DEFAULT_KEYWORDS | {"n_": (1, 2)}
METHODS = [("**.py", "python"), ("**.html", "jinja2")]
OPTIONS = {"**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}}


def source_messages():
    """{message, or (singular, plural): the first file that has it}"""
    found = {}
    for folder in ("events", "service", "viewer", "templates"):
        for path, _, message, *_ in extract_from_dir(ROOT / folder, METHODS, OPTIONS, KEYWORDS):
            found.setdefault(message if isinstance(message, str) else tuple(message[:2]), f"{folder}/{path}")
    return found


def translations():
    """{message: {catalogue: its translation}}"""
    found = defaultdict(dict)
    for path in sorted((ROOT / "viewer/translations/da").glob("*.po")):
        with path.open("rb") as file:
            for entry in read_po(file, locale="da"):
                if entry.id and entry.string and all(entry.string):
                    found[entry.id if isinstance(entry.id, str) else tuple(entry.id)][path.name] = (
                        entry.string
                    )
    return found


def placeholders(message):
    return set(re.findall(r"%\((\w+)\)", message if isinstance(message, str) else " ".join(message)))


if __name__ == "__main__":
    wanted, danish = source_messages(), translations()
    for message, path in wanted.items():
        if message not in danish:
            print(f"untranslated {path}: {message!r}")
    for message, texts in danish.items():
        if message not in wanted:
            print(f"unused {', '.join(texts)}: {message!r}")
        elif len(set(texts.values())) > 1:
            print(f"two translations of {message!r}: {texts}")
