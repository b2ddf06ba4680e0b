import re

import pytest

from viewer.render.links import linked


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See https://example.org/a?b=1&c=2.", ["https://example.org/a?b=1&amp;c=2"]),
        (
            "(www.example.org), then\nhttp://10.0.0.2:8000/x",
            ["https://www.example.org", "http://10.0.0.2:8000/x"],
        ),
        ("javascript:alert(1) <b>Riga.Then</b>", []),
    ],
)
def test_web_addresses_become_links_and_the_rest_stays_text(text, addresses):
    shown = linked(text)
    assert re.findall(r'<a href="([^"]*)" rel="[^"]*noreferrer', shown) == addresses
    assert "<" not in re.sub(r"</?a\b[^<>]*>", "", shown)


def test_an_address_cannot_leave_its_attribute():
    assert not re.search(r'"\s*onclick|<script', linked('https://example.org/"onclick="x"><script>'))
