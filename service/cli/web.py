"""`timeglas web`: the web server alone."""

from dataclasses import replace
from typing import Any

import click

from service.cli.greeting import greet
from service.cli.options import server_settings, web_options
from service.ops.hosting.listener import listen
from service.ops.hosting.opening import open_for_moves
from service.ops.hosting.outside_redis import require_fit_to_serve, whereabouts
from service.ops.hosting.roles import running, wait_until_answering, web_child
from service.ops.hosting.starting import prepare_entrance, prepare_store
from service.ops.hosting.supervisor import supervise, until_interrupted


@click.command()
@web_options
def web(**options: Any) -> None:
    """Run only the pages and the API, on a shared Redis."""
    settings = server_settings(options)
    with until_interrupted(), listen(settings.host, settings.port) as listener:
        settings = replace(settings, port=listener.getsockname()[1])
        require_fit_to_serve(settings)
        prepare_store(settings)
        settings = prepare_entrance(settings, no_passphrase=options["no_passphrase"])
        child = web_child(settings, listener)
        with open_for_moves(settings), running([child]):
            wait_until_answering(child, settings)
            greet(settings, f"Redis at {whereabouts(settings.redis_url)}", backups=False)
            supervise([child])
