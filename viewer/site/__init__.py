"""The pages that belong to no one table."""

from viewer.site import checker, entrance, front, own_record, preferences, rules, tour

BLUEPRINTS = (
    checker.pages,
    entrance.pages,
    front.pages,
    own_record.pages,
    preferences.pages,
    rules.pages,
    tour.pages,
)
