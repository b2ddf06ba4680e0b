"""The switches for language, theme and hints."""

from flask import Blueprint, Response
from marshmallow import Schema

from service.http.limits import unlimited
from viewer.http.forms import form, text
from viewer.http.preferences import CHOICES, remember
from viewer.http.replies import done, reply

pages = Blueprint("preferences", __name__)


Choices = Schema.from_dict({name: text() for name in CHOICES})


@pages.post("/preferences")
@unlimited
def choose() -> Response:
    chosen = {name: value for name, value in form(Choices).items() if value in CHOICES[name]}
    response = done() if chosen.keys() == {"hints"} else reply("", 204, refresh=True)
    return remember(response, chosen)
