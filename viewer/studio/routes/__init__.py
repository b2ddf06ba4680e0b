"""The replay studio's routes."""

from viewer.studio.routes import analysis, branches, notes, presentation, replay, variations

BLUEPRINTS = (analysis.pages, branches.pages, notes.pages, presentation.pages, replay.pages, variations.pages)
