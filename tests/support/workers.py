"""Tables with bots, and a worker's jobs run by hand in this process."""

from service.jobs import worker
from service.store import keys
from tests.support.api import NAMES, ok


def with_bots(api, game, seats, **options):
    """A started table. Each of `seats` is "easy", "strong", or None for a person."""
    table = api.open_table(game, len(seats), **options)
    for name, level in zip(NAMES, seats, strict=False):
        if level:
            ok(api.post(f"{table.path}/seats", {"bot": level}, table.host_token), 201)
            table.tokens.append(None)
        else:
            table.sit(name)
    return table


def due(ctx, queue, table):
    score = ctx.redis.zscore(keys.due(queue), table.id)
    return score and int(score)


def run_job(ctx, queue, table):
    worker._attend_to(ctx, queue, table.id)


def moves_of(table):
    return [event for event in table.events() if "move" in event["data"]]
