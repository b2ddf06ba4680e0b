"""What a browser has chosen: language, theme and hints. Each is a cookie of its own."""

from flask import request

from viewer.render.language import LANGUAGES, language

CHOICES = {"language": tuple(LANGUAGES), "theme": ("auto", "light", "dark"), "hints": ("on", "off")}


def cookie_name(preference: str) -> str:
    return f"timeglas-{preference}"


def preferred(preference: str) -> str:
    chosen = request.cookies.get(cookie_name(preference))
    if chosen in CHOICES[preference]:
        return chosen
    if preference == "language":
        asked = (code.lower().partition("-")[0] for code, quality in request.accept_languages if quality)
        return next((code for code in asked if code in LANGUAGES), "en")
    return CHOICES[preference][0]


def choose_language() -> None:
    language.set(preferred("language"))


def forget_language(error: BaseException | None) -> None:
    """A connection that is kept alive serves its next request in the same context."""
    language.set("en")
