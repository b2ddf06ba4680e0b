"""The pages that belong to no one table."""

from viewer.site import checker, entrance, front, open_link, own_record, preferences, rules
from viewer.site.learn import routes as learn
from viewer.site.learn import tour

BLUEPRINTS = (
    checker.pages,
    entrance.pages,
    front.pages,
    learn.pages,
    open_link.pages,
    own_record.pages,
    preferences.pages,
    rules.pages,
    tour.pages,
)
