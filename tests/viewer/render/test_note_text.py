from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from viewer.render.links import linked
from viewer.render.note_text import GameLinks, note_html, note_words

ID = "abcdefghijkmnpqrstuv"
LINKS = GameLinks(
    lambda number: f"#move-{number}" if number < 50 else None, [ID], lambda at, line: ("#here", "here")
)
AWAY = 'rel="nofollow noopener noreferrer" target="_blank"'
BITS = [
    *"*_[]()<>!\\\"'`&#:= \n",
    *(
        "**",
        "- ",
        "1. ",
        "](",
        "![a](",
        "[a]: ",
        "Move 21",
        "&lt;",
        "&#106;",
        ID,
        "https://x.org/",
        "www.x.org",
    ),
    *(
        "javascript:f()",
        "JaVaScRiPt:f()",
        "data:text/html,",
        "//x.org",
        "<script>",
        "<img src=x onerror=f()>",
    ),
    *('" onclick="f()', "</p>", '<template data-kept="step"></template>'),
]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**Bold** and *slanted*\nthen", "<p><strong>Bold</strong> and <em>slanted</em><br>\nthen</p>"),
        ("- one\n- two", "<ul>\n<li>one</li>\n<li>two</li>\n</ul>"),
        ("[Rules](https://x.org/a)", f'<p><a href="https://x.org/a" {AWAY}>Rules</a></p>'),
        ("Move 21, træk 3.", '<p><a href="#move-21">Move 21</a>, <a href="#move-3">træk 3</a>.</p>'),
        ("Move 50, remove 2, move 1.5", "<p>Move 50, remove 2, move 1.5</p>"),
        ("[Move 21](https://x.org)", f'<p><a href="https://x.org" {AWAY}>Move 21</a></p>'),
        ("# <b>2 * 3</b> `x`", "<p># &lt;b&gt;2 * 3&lt;/b&gt; `x`</p>"),
        ("[a](javascript:f()) [b](/operator)", "<p>[a](javascript:f()) [b](/operator)</p>"),
        (f"(http://x.org/tables/{ID}/replay?at=3).", '<p>(<a href="#here">here</a>).</p>'),
    ],
)
def test_markdown(text, html):
    assert note_html(text, True, LINKS) == html


def test_an_earlier_releases_note_reads_as_it_did():
    text = "*Move 21*  was\n- [bad](x), see www.x.org"
    assert note_html(text, False, LINKS) == f'<p class="as-typed">{linked(text)}</p>'


def test_an_excerpt_has_no_formatting():
    assert note_words("**Two**\nis *it*:\n\n- [a](https://x.org)\n- b", True) == "Two is it: a b"


class Tags(HTMLParser):
    def handle_starttag(self, tag, attributes):
        assert tag in ("p", "br", "strong", "em", "ul", "ol", "li", "a")
        attributes = dict(attributes)
        assert attributes.keys() <= {"href", "rel", "target", "start", "class"}
        assert attributes.get("href", "#").lower().startswith(("#", "http://", "https://", "mailto:"))


@settings(max_examples=600, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(BITS), max_size=14).map("".join), st.booleans())
def test_no_note_brings_markup_a_script_or_the_tables_id(text, is_markdown):
    html = note_html(text, is_markdown, LINKS)
    Tags().feed(html)
    assert ID not in html
