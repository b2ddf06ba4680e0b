"""Telling people that they are awaited: the banner, turn notices, and Remind."""

from viewer.notices import opting_in, reminding

BLUEPRINTS = (opting_in.pages, reminding.pages)
