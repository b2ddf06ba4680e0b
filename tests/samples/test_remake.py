"""The command that makes the samples keeps working. Its bots are not given time to think here."""

import pytest

from events.bots import choose
from events.record.verifying import verify_record
from tests.samples import remake, stage


@pytest.mark.parametrize("game", remake.SAMPLES)
def test_a_sample_is_made_again_and_verifies(club, monkeypatch, game):
    monkeypatch.setattr(stage, "choose", lambda level, *given: choose("easy", *given))
    monkeypatch.setattr(club.ctx.clock, "now", club.ctx.clock.now)  # The stage holds it.
    record = remake.remade(club.ctx, remake.SAMPLES[game])
    assert verify_record(record).ok
    assert len(record["annotations"]) > 5
