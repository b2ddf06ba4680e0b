"""Remakes the sample records in service/library/samples/: `python -m tests.samples.remake [GAME]`.

Bots choose the moves. Each note is a lesson's wording filled in from the position, so it stays true when
the bots play differently. The signing key is made for the run and thrown away.
"""

import sys
from pathlib import Path

from events.people.caller import Caller
from service.context import Context
from service.library import samples
from service.library.records import record_file, record_of
from service.review.guests import name_guest
from service.review.notes import writing
from service.settings import Settings
from tests.samples import blackrock_city, mare_balticum
from tests.samples.stage import steps_of
from tests.support.servers import running_redis

CREDIT = "Timeglas (model-written)"
SAMPLES = {"mare-balticum": mare_balticum, "blackrock-city": blackrock_city}


def notes_on(history, lessons):
    """Each lesson offers (how good an example it is, step, note). The best and earliest is taken."""
    steps = steps_of(history)
    offers = (max(lesson(steps), key=lambda offer: offer[0], default=None) for lesson in lessons)
    return [{"seq": step.first.seq, **note} for _, step, note in filter(None, offers)]


def remade(ctx, sample):
    stage, author = sample.play_game(ctx), Caller.holding("the sample's author")
    name_guest(ctx, author.token_hashes[0], CREDIT)
    for note in notes_on(stage.history, sample.LESSONS):
        stage.wait(1000)
        writing.add(ctx, stage.stored, author, None, note)
    return record_of(ctx, stage.stored)


if __name__ == "__main__":
    with running_redis() as url:
        for game in sys.argv[1:] or SAMPLES:
            record = remade(Context(Settings(redis_url=url)), SAMPLES[game])
            Path(samples.__file__).with_name(f"{game}.json").write_bytes(record_file(record))
            print(f"{game}: {len(record['events'])} events, {len(record['annotations'])} notes")
