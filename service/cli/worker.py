"""`timeglas worker`: the workers alone."""

from typing import Any

import click

from service.cli.options import (
    OF_THE_WORKERS,
    log_option,
    option,
    setting_options,
    shared_redis_option,
)
from service.jobs.queues import QUEUES
from service.jobs.worker import work
from service.ops.hosting.console import say, warn
from service.ops.hosting.outside_redis import UnreachableError, require_reachable, warn_of_risks, whereabouts
from service.ops.hosting.roles import running, workers_child
from service.ops.hosting.supervisor import supervise, until_interrupted
from service.settings import Settings


@click.command()
@shared_redis_option
@setting_options(*OF_THE_WORKERS)
@log_option
@option(
    "--queue",
    type=click.Choice([name for name, work in QUEUES.items() if work.workers]),
    help="Run one worker for this queue, in the foreground.",
)
def worker(redis_url: str, queue: str | None, **more: Any) -> None:
    """Run only the workers, on a shared Redis."""
    settings = Settings(redis_url, **more)
    if queue is not None:
        try:
            require_reachable(redis_url)
        except UnreachableError as error:
            warn(f"{error.message} The {queue} worker waits for it.")
        work(settings, queue)
        return
    require_reachable(redis_url)
    warn_of_risks(redis_url)
    children = [workers_child(settings)]
    with until_interrupted(), running(children):
        say(f"Timeglas workers are running on Redis at {whereabouts(redis_url)}. Press Ctrl-C to stop.")
        supervise(children)
