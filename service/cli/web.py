"""`timeglas web`: the web server alone."""

from typing import Any

import click

from service.cli.greeting import greet
from service.cli.options import (
    OF_THE_WEB,
    address_options,
    chosen_host,
    log_option,
    setting_options,
    shared_redis_option,
)
from service.ops.hosting.listener import listen
from service.ops.hosting.opening import open_for_moves
from service.ops.hosting.outside_redis import require_reachable, warn_of_risks, whereabouts
from service.ops.hosting.roles import running, wait_until_answering, web_child
from service.ops.hosting.supervisor import supervise, until_interrupted
from service.settings import Settings


@click.command()
@address_options
@shared_redis_option
@setting_options(*OF_THE_WEB)
@log_option
def web(host: str, lan: bool, port: int, public_url: str | None, redis_url: str, **more: Any) -> None:
    """Run only the pages and the API, on a shared Redis."""
    host = chosen_host(host, lan)
    with until_interrupted(), listen(host, port) as listener:
        require_reachable(redis_url)
        warn_of_risks(redis_url)
        settings = Settings(redis_url, host, listener.getsockname()[1], public_url, **more)
        child = web_child(settings, listener)
        with open_for_moves(settings), running([child]):
            wait_until_answering(child, settings)
            greet(settings, f"Redis at {whereabouts(redis_url)}")
            supervise([child])
