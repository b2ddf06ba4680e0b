"""The library's routes."""

from viewer.library.routes import library, records, reports

BLUEPRINTS = (library.pages, records.pages, reports.pages)
