"""`timeglas worker`: the workers alone."""

from contextlib import ExitStack
from typing import Any

import click

from service.cli.options import option, server_settings, worker_options
from service.jobs.queues import QUEUES
from service.jobs.worker import work
from service.ops.hosting.console import say
from service.ops.hosting.daily_backups import daily_backups
from service.ops.hosting.outside_redis import require_fit_to_serve, whereabouts
from service.ops.hosting.roles import running, workers_child
from service.ops.hosting.starting import prepare_store
from service.ops.hosting.supervisor import supervise, until_interrupted


@click.command()
@worker_options
@option(
    "--queue",
    type=click.Choice([name for name, work in QUEUES.items() if work.workers]),
    help="Run one worker for this queue, in the foreground, and make no daily backups.",
)
def worker(queue: str | None, **options: Any) -> None:
    """Run only the workers and daily backups, on a shared Redis."""
    settings = server_settings(options)
    if queue is not None:
        require_fit_to_serve(settings, wait=True)
        prepare_store(settings)
        work(settings, queue)
        return
    with until_interrupted(), ExitStack() as cleanup:
        require_fit_to_serve(settings)
        prepare_store(settings)
        chores = [cleanup.enter_context(daily_backups(settings)).look] if settings.keep_backups else []
        children = [workers_child(settings)]
        cleanup.enter_context(running(children))
        place = whereabouts(settings.redis_url)
        say(f"Timeglas workers are running on Redis at {place}. Press Ctrl-C to stop.")
        supervise(children, chores)
