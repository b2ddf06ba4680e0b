"""The library's routes."""

from viewer.library.routes import library, records

BLUEPRINTS = (library.pages, records.pages)
