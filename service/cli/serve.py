"""`timeglas serve`: the whole server from one command."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from service.cli.greeting import greet
from service.cli.options import serve_options, server_settings
from service.ops.hosting import caddy
from service.ops.hosting.child import Child
from service.ops.hosting.daily_backups import daily_backups
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.listener import listen
from service.ops.hosting.opening import open_for_moves
from service.ops.hosting.outside_redis import require_fit_to_serve, whereabouts
from service.ops.hosting.own_redis import own_redis
from service.ops.hosting.roles import running, wait_until_answering, web_child, workers_child
from service.ops.hosting.starting import prepare_entrance, prepare_store
from service.ops.hosting.supervisor import Chore, supervise, until_interrupted


@click.command()
@serve_options
def serve(**options: Any) -> None:
    """Run the whole server: the pages, the workers, Redis, daily backups, and HTTPS with --domain."""
    settings = server_settings(options)
    folder = None if options["redis_url"] else DataFolder(options["data_dir"], Path(str(settings.backup_dir)))
    stores: list[Child] = []
    chores: list[Chore] = []
    with until_interrupted(), ExitStack() as cleanup:
        # Someone who starts the same server twice is better told of the folder than of the port.
        if folder:
            cleanup.enter_context(folder.claimed())
        listener = cleanup.enter_context(listen(settings.host, settings.port))
        settings = replace(settings, port=listener.getsockname()[1])
        if settings.domain:
            settings = caddy.behind_caddy(settings)
            caddy.require_ports(settings)
        if folder:
            redis = cleanup.enter_context(own_redis(folder))
            stores.append(redis.child)
            chores.append(redis.look)
            settings = replace(settings, redis_url=redis.url, data_dir=str(folder.path))
        else:
            require_fit_to_serve(settings)

        prepare_store(settings, folder)
        settings = prepare_entrance(settings, no_passphrase=options["no_passphrase"])
        if folder:
            cleanup.enter_context(folder.announced(settings.redis_url))
        if settings.keep_backups:
            chores.append(cleanup.enter_context(daily_backups(settings, folder)).look)

        web, workers = web_child(settings, listener), workers_child(settings)
        proxies = [caddy.caddy_child(settings, options["data_dir"] / "caddy")] if settings.domain else []
        cleanup.enter_context(open_for_moves(settings))
        cleanup.enter_context(running([web, workers, *proxies]))
        wait_until_answering(web, settings)
        for proxy in proxies:
            from service.ops.hosting.certificate import CertificateWatch  # Its libraries take 5 MB.

            caddy.wait_until_listening(proxy, settings)
            chores.append(CertificateWatch(settings, options["data_dir"] / "caddy").look)
        greet(settings, settings.data_dir or f"Redis at {whereabouts(settings.redis_url)}", backups=True)
        supervise([*stores, web, workers, *proxies], chores)
