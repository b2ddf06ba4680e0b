"""`timeglas worker`: the workers alone."""

import os

import click

from service.cli.options import idleness_option, option, shared_redis_option
from service.cli.public import log_option
from service.hosting.console import say, warn
from service.hosting.outside_redis import UnreachableError, require_reachable, warn_of_risks, whereabouts
from service.hosting.roles import running, worker_children
from service.hosting.supervisor import supervise, until_interrupted
from service.queues import QUEUES
from service.settings import Settings
from service.worker import work


@click.command()
@shared_redis_option
@idleness_option
@log_option
@option(
    "--queue",
    type=click.Choice([name for name, work in QUEUES.items() if work.workers]),
    help="Run one worker for this queue, in the foreground.",
)
def worker(redis_url: str, abandon_after_days: float, log_format: str, queue: str | None) -> None:
    """Run only the workers, on a shared Redis."""
    settings = Settings(redis_url=redis_url, abandon_after_days=abandon_after_days, log_format=log_format)
    if queue is not None:
        try:
            require_reachable(redis_url)
        except UnreachableError as error:
            warn(f"{error.message} The {queue} worker waits for it.")
        os.nice(QUEUES[queue].niceness)
        work(settings, queue)
        return
    require_reachable(redis_url)
    warn_of_risks(redis_url)
    children = worker_children(settings)
    with until_interrupted(), running(children):
        say(f"Timeglas workers are running on Redis at {whereabouts(redis_url)}. Press Ctrl-C to stop.")
        supervise(children)
