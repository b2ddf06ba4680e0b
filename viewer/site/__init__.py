"""The pages that belong to no one table."""

from viewer.site import entrance, front, preferences, rules, tour

BLUEPRINTS = (entrance.pages, front.pages, preferences.pages, rules.pages, tour.pages)
