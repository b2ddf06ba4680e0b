from viewer.site.checker import CHECKER


def test_the_checker_is_shown_in_a_sandbox_or_saved_as_it_is(app):
    for query, disposition in (("", "inline"), ("?save=1", "attachment")):
        with app.test_client().get(f"/checker{query}") as answer:
            assert answer.data == CHECKER.read_bytes()
            assert answer.headers["Content-Disposition"] == f"{disposition}; filename=timeglas-checker.html"
            assert answer.headers["Content-Security-Policy"].startswith("sandbox allow-scripts;")
