"""The pages that belong to no one table."""

from viewer.site import checker, entrance, front, preferences, rules, tour

BLUEPRINTS = (checker.pages, entrance.pages, front.pages, preferences.pages, rules.pages, tour.pages)
