from events.people.names import *  # noqa: F403
