from service.settings import Settings
from tests.support.api import Api
from tests.support.library import ended_table
from viewer.app import create_app
from viewer.site.checker import CHECKER


def test_the_checker_is_shown_in_a_sandbox_or_saved_as_it_is(app):
    for query, disposition in (("", "inline"), ("?save=1", "attachment")):
        with app.test_client().get(f"/checker{query}") as answer:
            assert answer.data == CHECKER.read_bytes()
            assert answer.headers["Content-Disposition"] == f"{disposition}; filename=timeglas-checker.html"
            assert answer.headers["Content-Security-Policy"].startswith("sandbox allow-scripts;")


def test_the_audit_page_links_to_the_operators_copy_or_else_to_the_servers(app, redis_url):
    address, hosted = f"{ended_table(Api(app=app)).path}/audit", "https://example.org/checker.html"
    assert 'id="open-checker" href="/checker"' in app.test_client().get(address).text
    other = create_app(Settings(redis_url=redis_url, rate_limits=False, checker_url=hosted))
    assert f'id="open-checker" href="{hosted}"' in other.test_client().get(address).text
