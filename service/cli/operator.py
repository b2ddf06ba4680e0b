"""`timeglas operator`: the private link to all of a server's tables."""

from pathlib import Path
from typing import Any

import click

from service.audit.operator import issue_link, revoke_links
from service.cli.files import plain_errors
from service.cli.options import address_options, chosen_host, is_typed, store_options
from service.cli.store import open_store
from service.context import Context
from service.http.addresses import local_url, network_url
from service.settings import Settings
from service.store import keys
from service.store.reports import Address


@click.command()
@click.option("--revoke", is_flag=True, help="End every operator link that has been printed, and print none.")
@address_options
@store_options
def operator(revoke: bool, data_dir: Path, redis_url: str | None, **address: Any) -> None:
    """Print a private link to the owner's page: the server's health, its tables, disputes and tournaments.

    It gives a host's rights at each table. It has the address at which the server last ran, unless flags
    say otherwise.
    """
    with open_store(data_dir, redis_url) as store, plain_errors():
        ctx = Context(store)
        if revoke:
            click.echo(f"Operator links revoked: {revoke_links(ctx)}.")
            return
        served = _served(ctx.side_store.value(keys.ADDRESS, Address).get(), **address)
        base = served.public_url or network_url(served) or local_url(served)
        click.echo(f"{base}/operator#{issue_link(ctx)}")
    click.echo("Keep it to yourself. It is shown only now; `timeglas operator --revoke` ends it.", err=True)


def _served(last: Address | None, host: str, lan: bool, port: int, public_url: str | None) -> Settings:
    return Settings(
        host=last.host if last and not (is_typed("host") or is_typed("lan")) else chosen_host(host, lan),
        port=last.port if last and not is_typed("port") else port,
        public_url=last.public_url if last and not is_typed("public_url") else public_url,
    )
