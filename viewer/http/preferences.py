"""What a browser has chosen: language, theme, hints and its bots. Each is a cookie of its own."""

from flask import Response, request

from events.games import GAMES
from events.table.facts import BOT_LEVELS
from viewer.http.person import COOKIE_SECONDS
from viewer.render.language import LANGUAGES, language

CHOICES: dict[str, tuple[str, ...]] = {
    "language": tuple(LANGUAGES),
    "theme": ("auto", "light", "dark"),
    "hints": ("on", "off"),
    "pace": ("normal", "slow", "fast"),
    **{f"level-{game}": ("easy", *BOT_LEVELS) for game in GAMES},
}
"""The first of each is the default."""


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


def remember(response: Response, chosen: dict[str, str]) -> Response:
    for name, value in chosen.items():
        response.set_cookie(
            cookie_name(name), value, COOKIE_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
        )
    return response


def choose_language() -> None:
    language.set(preferred("language"))


def forget_language(error: BaseException | None) -> None:
    """A connection that is kept alive serves its next request in the same context."""
    language.set("en")
