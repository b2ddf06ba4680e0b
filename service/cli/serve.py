"""`timeglas serve`: the whole server from one command."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any

import click

from service.cli.greeting import greet
from service.cli.options import (
    OF_THE_WEB,
    OF_THE_WORKERS,
    address_options,
    chosen_host,
    log_option,
    setting_options,
    store_options,
)
from service.ops.hosting.child import Child
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.listener import listen
from service.ops.hosting.opening import open_for_moves
from service.ops.hosting.outside_redis import require_reachable, warn_of_risks, whereabouts
from service.ops.hosting.own_redis import own_redis
from service.ops.hosting.roles import running, wait_until_answering, web_child, workers_child
from service.ops.hosting.supervisor import supervise, until_interrupted
from service.settings import Settings


@click.command()
@address_options
@store_options
@setting_options(*OF_THE_WORKERS, *OF_THE_WEB)
@log_option
def serve(
    host: str,
    lan: bool,
    port: int,
    public_url: str | None,
    data_dir: Path,
    redis_url: str | None,
    **more: Any,
) -> None:
    """Run the whole server: the pages, the workers and Redis."""
    host = chosen_host(host, lan)
    folder = DataFolder(data_dir)
    stores: list[Child] = []
    chores = []
    with until_interrupted(), ExitStack() as cleanup:
        # Someone who starts the same server twice is better told of the folder than of the port.
        if redis_url is None:
            cleanup.enter_context(folder.claimed())
        listener = cleanup.enter_context(listen(host, port))
        if redis_url is None:
            redis = cleanup.enter_context(own_redis(folder))
            stores.append(redis.child)
            chores.append(redis.guard.look)
            redis_url, kept_in = redis.url, str(folder.path)
        else:
            require_reachable(redis_url)
            warn_of_risks(redis_url)
            kept_in = f"Redis at {whereabouts(redis_url)}"

        settings = Settings(redis_url, host, listener.getsockname()[1], public_url, **more)
        web, workers = web_child(settings, listener), workers_child(settings)
        cleanup.enter_context(open_for_moves(settings))
        cleanup.enter_context(running([web, workers]))
        wait_until_answering(web, settings)
        greet(settings, kept_in)
        supervise([*stores, web, workers], chores)
