"""footpath run"""

from datetime import date

import click

from footpath.cli.options import DAY, check_order


@click.command("run")
@click.argument("name", metavar="SITE")
@click.option("--from", "first", type=DAY, help="The first day, as YYYY-MM-DD.")
@click.option("--to", "last", type=DAY, help="The last day.")
@click.option("--recompute", is_flag=True, help="Also redo results that are not stale.")
def command(name: str, first: date | None, last: date | None, recompute: bool) -> None:
    """Run all stages with no scheduler.

    Without dates, it refreshes every stale day. With dates, it also refreshes the earlier days
    that those rest on.
    """
    from footpath import pipeline
    from footpath.errors import CheckFailedError
    from footpath.results.status import failed_checks
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    check_order(first, last)
    site, engine = load_site(name), connect()
    for stage in pipeline.STAGES:
        counts = pipeline.run_stage(engine, site, stage, first, last, recompute)
        click.echo(f"{stage.name}: {counts or 'up to date'}")
    failed = failed_checks(engine, site, first, last)
    if critical := [check for check in failed if check.severity == "critical"]:
        raise CheckFailedError("\n".join(f"{c.day} {c.name}: {c.message}" for c in critical))
