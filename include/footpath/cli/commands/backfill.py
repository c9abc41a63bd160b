"""footpath backfill"""

from datetime import date

import click

from footpath.cli.options import DAY, check_order


@click.command("backfill")
@click.argument("name", metavar="SITE")
@click.option("--from", "first", type=DAY, required=True, help="The first day, as YYYY-MM-DD.")
@click.option("--to", "last", type=DAY, required=True, help="The last day.")
@click.option("--backwards", is_flag=True, help="Start with the last day.")
@click.option(
    "--parallel", type=click.IntRange(1, 64), default=4, show_default=True, help="Days at once."
)
@click.option("--recompute", is_flag=True, help="Also redo results that are not stale.")
def command(
    name: str, first: date, last: date, backwards: bool, parallel: int, recompute: bool
) -> None:
    """Run days through Airflow, and wait for the end.

    Airflow must be up. The backfill goes on if you stop waiting.
    """
    from footpath.home import Home
    from footpath.ingest.outcome import require_readable
    from footpath.orchestration.local.backfill import Backfill
    from footpath.orchestration.local.instance import Instance
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    check_order(first, last)
    site = load_site(name)
    backfill = Backfill(Instance(Home.locate()), site, first, last)
    backfill.run(backwards=backwards, parallel=parallel, recompute=recompute)
    engine = connect()
    require_readable(engine, site)
    days, logged = len(backfill.days), backfill.days_with_lines(engine)
    click.echo(f"Backfilled {name} from {first} to {last}. Days with a log: {logged} of {days}.")
