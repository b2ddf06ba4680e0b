"""Telling people that they are awaited: the banner, turn notices, and Remind."""

from viewer.notices import banner, opting_in, reminding

BLUEPRINTS = (banner.pages, opting_in.pages, reminding.pages)
