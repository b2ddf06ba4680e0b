from events.errors import *  # noqa: F403
