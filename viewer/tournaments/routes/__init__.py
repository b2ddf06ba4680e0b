"""The tournaments' routes."""

from viewer.tournaments.routes import hosting, people, watching

BLUEPRINTS = (watching.pages, hosting.pages, people.pages)
