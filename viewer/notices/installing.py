"""What makes the site installable. Browsers fetch these by themselves, and the manifest with no cookie.

So they are apart from the pages: they hand out no identity, and ask for no passphrase.
"""

from flask import Blueprint, Response, jsonify, send_from_directory, url_for

from viewer.render.styles import STATIC

ICON_SIZES = (192, 512)

files = Blueprint("installing", __name__)


@files.get("/manifest.webmanifest")
def manifest() -> Response:
    icons = [
        {
            "src": url_for("static", filename=f"icons/app-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in ICON_SIZES
        for purpose in ("any", "maskable")
    ]
    response = jsonify(
        id="/",
        name="Timeglas",
        short_name="Timeglas",
        start_url="/",
        scope="/",
        display="standalone",
        background_color="#f5f0e6",
        theme_color="#135e7c",
        icons=icons,
    )
    response.mimetype = "application/manifest+json"
    return response


@files.get("/service-worker.js")
def service_worker() -> Response:
    """At the root and under a name that never changes, as its scope and its updates require."""
    return send_from_directory(STATIC, "js/service-worker.js")
