import pytest

from viewer.render.assets import digest_of_assets
from viewer.render.styles import STATIC


def test_pages_link_to_this_edition(app):
    assert f'src="/static/{digest_of_assets()}/js/site.js"' in app.test_client().get("/").text


@pytest.mark.parametrize(
    ("folder", "caching"),
    [(f"{digest_of_assets()}/", "public, max-age=31536000"), ("0123456789ab/", "no-cache"), ("", "no-cache")],
    ids=["this", "another", "none"],
)
def test_only_this_edition_is_kept_without_asking(app, folder, caching):
    with app.test_client().get(f"/static/{folder}js/site.js") as response:
        assert response.data == (STATIC / "js/site.js").read_bytes()
        assert response.headers["Cache-Control"] == caching


@pytest.mark.parametrize("name", ["", "js", "nothing.js", "../app.py", "a%00b", "a%0Ab"])
def test_nothing_else_is_served(app, name):
    response = app.test_client().get(f"/static/{digest_of_assets()}/{name}")
    assert (response.status_code, response.headers["Cache-Control"]) == (404, "no-store")
