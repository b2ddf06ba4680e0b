"""`timeglas operator`: the private link to all of a server's tables."""

from pathlib import Path

import click

from service.audit.operator import issue_link, revoke_links
from service.cli.options import address_options, chosen_host, store_options
from service.cli.store import open_store
from service.context import Context
from service.http.addresses import local_url, network_url
from service.settings import Settings


@click.command()
@click.option("--revoke", is_flag=True, help="End every operator link that has been printed, and print none.")
@address_options
@store_options
def operator(
    revoke: bool,
    host: str,
    lan: bool,
    port: int,
    public_url: str | None,
    data_dir: Path,
    redis_url: str | None,
) -> None:
    """Print a private link to all tables and open disputes.

    It gives a host's rights at each table. Pass the same flags as to the server, so that the link has its
    address.
    """
    with open_store(data_dir, redis_url) as store:
        ctx = Context(store)
        if revoke:
            click.echo(f"Operator links revoked: {revoke_links(ctx)}.")
            return
        served = Settings(store.redis_url, chosen_host(host, lan), port, public_url)
        click.echo(f"{public_url or network_url(served) or local_url(served)}/operator#{issue_link(ctx)}")
    click.echo("Keep it to yourself. It is shown only now; `timeglas operator --revoke` ends it.", err=True)
