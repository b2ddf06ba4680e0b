from events.people.roster import *  # noqa: F403
