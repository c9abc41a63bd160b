"""`footpath db-url`"""

import click


@click.command("db-url")
@click.option(
    "--port",
    type=click.IntRange(1024, 65535),
    help="Open this port of the embedded Postgres on 127.0.0.1, for tools that need TCP.",
)
@click.option("--close-port", is_flag=True, help="Close that port again.")
def command(port: int | None, close_port: bool) -> None:
    """Print the address that psql or a BI tool reads the warehouse at.

    It logs in as a read-only role that sees only the footpath schema. Opening or closing the port
    restarts the embedded Postgres.
    """
    from footpath.home import Home
    from footpath.warehouse.connection import connect
    from footpath.warehouse.embedded import ports, server
    from footpath.warehouse.key import checked_key
    from footpath.warehouse.reader import reader_login
    from footpath.warehouse.readonly import is_embedded

    if port and close_port:
        raise click.UsageError("Give --port or --close-port, not both.")
    if (port or close_port) and not is_embedded():
        raise click.UsageError("FOOTPATH_DATABASE_URL is set: that server has its own port.")
    home = Home.locate()
    engine = connect()
    url = reader_login(engine, checked_key(engine))
    if port or close_port:
        server.listen(home.path, port)
    if is_embedded() and (port := server.tcp_port(home.path)):
        url = url.set(host=ports.LOOPBACK, port=port, query={})
    click.echo(url.render_as_string(hide_password=False))
