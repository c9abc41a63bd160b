"""`footpath ingest`"""

import click


@click.command("ingest")
@click.argument("name", metavar="SITE")
def command(name: str) -> None:
    """Load what is new in a site's logs.

    Each line is stored once, however its file is renamed, compressed or copied.
    """
    from footpath import pipeline
    from footpath.ingest.outcome import describe, require_readable
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    site, engine = load_site(name), connect()
    click.echo(describe(pipeline.run_stage(engine, site, pipeline.INGEST)))
    require_readable(engine, site)
