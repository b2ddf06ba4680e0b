"""Draws a board with no server, and reads the markup back."""

import json
from contextlib import contextmanager
from html.parser import HTMLParser

from jinja2 import Environment, FileSystemLoader

from viewer.games.scene import Scene
from viewer.render.language import language
from viewer.templating import TEMPLATES, configure

GAME = "blackrock-city"
NAMES = ["Ann", "Bo", "Cy", "Di"]

jinja = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
configure(jinja)
parts = jinja.get_template("parts/board.html").module


class Drawing(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.elements, self._texts = set(), [], []
        self.feed(str(markup))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.elements.append(dict(attributes))

    def handle_data(self, text):
        self._texts.append(text)

    @property
    def text(self):
        return " ".join(" ".join(self._texts).split())

    def having(self, attribute):
        return [element for element in self.elements if attribute in element]

    def values(self, attribute):
        return [element[attribute] for element in self.having(attribute)]

    def by_id(self, id):
        (element,) = (element for element in self.having("id") if element["id"] == f"b-{id}")
        return element

    @property
    def moves(self):
        return [json.loads(move) for move in self.values("data-move")]

    @property
    def pressed(self):
        return [element["id"] for element in self.elements if element.get("aria-pressed") == "true"]


def scene_of(history, eyes=0, picks="", **how):
    how.setdefault("playable", isinstance(eyes, int))
    names = how.pop("names", NAMES)[: len(history.table.nonces)]
    return Scene.of(history, eyes, names, picks=tuple(picks.split()), **how)


def drawn(history, eyes=0, picks="", part="board", **how):
    return Drawing(parts.draw(scene_of(history, eyes, picks, **how), part))


def picks_for(bid):
    return " ".join(f"{kind}-{index}" for kind in bid if kind != "type" for index in range(bid[kind]))


@contextmanager
def speaking(code):
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)
