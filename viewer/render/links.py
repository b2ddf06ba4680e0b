"""Links in people's words."""

from jinja2.utils import urlize
from markupsafe import Markup

LONGEST_SHOWN = 60
LEADS_AWAY = {"rel": "nofollow noopener noreferrer", "target": "_blank"}


def linked(text: str) -> Markup:
    """The text, escaped, with its web addresses as links. They do not give the table's address away."""
    return Markup(urlize(text, LONGEST_SHOWN, rel=LEADS_AWAY["rel"], target=LEADS_AWAY["target"]))
