from hypothesis import given, settings
from hypothesis import strategies as some
from markupsafe import Markup, escape

TEXT = some.text("<>&\"' aø🐟\n")


@settings(derandomize=True, database=None, deadline=None)
@given(TEXT | TEXT.map(Markup) | some.lists(TEXT) | some.integers() | some.floats() | some.none())
def test_a_template_prints_a_value_exactly_as_markupsafe_would(app, value):
    template = app.jinja_env.from_string("{% macro inner(v) %}{{ v }}{% endmacro %}{{ v }}|{{ inner(v) }}")
    assert template.render(v=value) == f"{escape(value)}|{escape(value)}"
