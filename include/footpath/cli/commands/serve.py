"""`footpath serve`"""

import click


@click.command("serve")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
def command(port: int, host: str) -> None:
    """Serve link suggestions over HTTP, until stopped.

    New models and changes to sites.yaml are taken up without a restart.
    """
    from footpath.service import server
    from footpath.service.catalogue import Catalogue
    from footpath.warehouse.connection import connect

    catalogue = Catalogue(connect())
    catalogue.refresh()
    for name, site in catalogue.sites.items():
        if not site.stored:
            click.echo(f"{name} has no model yet, so no links: footpath run {name}", err=True)
    with server.listen(host, port) as listener:
        address = f"http://{f'[{host}]' if ':' in host else host}:{port}"
        click.echo(f"Serving {address}/v1/sites/SITE/links?page=/ (docs: {address}/docs)")
        server.serve(catalogue, listener)
