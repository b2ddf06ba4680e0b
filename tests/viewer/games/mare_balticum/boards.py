"""Draws a board with no server, and reads it back."""

import json
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser

from jinja2 import Environment, FileSystemLoader

from events.games import GAMES
from tests.support.games import random_game
from viewer.games.mare_balticum import PRESENTER
from viewer.games.scene import Scene
from viewer.render.language import language
from viewer.templating import TEMPLATES, configure

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
EVERYTHING = {"contracts": True, "shifting_demand": True}

jinja = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True, auto_reload=False)
configure(jinja)


@cache
def game(seats):
    """The history after each step of a whole game."""
    return list(random_game("mare-balticum", seats, EVERYTHING, seed=seats))


@contextmanager
def in_danish():
    before = language.set("da")
    try:
        yield
    finally:
        language.reset(before)


def scene(history, eyes=0, picks="", names=NAMES, playable=True, **how):
    return Scene.of(history, eyes, names, playable=playable, picks=tuple(picks.split()), **how)


def drawn(scene, part="board"):
    return str(jinja.get_template("parts/board.html").module.draw(scene, part))


def sprites():
    return str(jinja.get_template("parts/board.html").module.sprites(GAMES["mare-balticum"]))


def rules_page():
    return jinja.get_template("mare_balticum/rules.html").render(presenter=PRESENTER)


class Page(HTMLParser):
    """`elements` holds each one's attributes, and its `tag`."""

    def __init__(self, html, held="nothing"):
        super().__init__()
        self.elements, self.words, self.held = [], [], held
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        """As picks.js leaves it."""
        element = {"tag": tag, **dict(attributes)}
        if "data-then" in element:
            if self.held not in element["data-when"].split():
                return
            element["data-move"] = element["data-then"].replace("*", self.held)
        for text, words in json.loads(element.get("data-says", "[]")):
            self.words += text.split() if self.held in words.split() else []
        self.elements.append(element)

    def handle_data(self, data):
        self.words += data.split()

    @property
    def text(self):
        return " ".join(self.words)

    @property
    def controls(self):
        return self.having("data-move") + self.having("data-pick") + self.having("data-hold")

    @property
    def moves(self):
        return [json.loads(control["data-move"]) for control in self.having("data-move")]

    def having(self, attribute):
        return [element for element in self.elements if attribute in element]

    def of_class(self, name):
        return [element for element in self.having("class") if name in element["class"].split()]


def page(*arguments, held="nothing", **how):
    return Page(drawn(scene(*arguments, **how)), held)
