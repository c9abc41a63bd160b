"""footpath run"""

from collections import defaultdict
from datetime import date
from typing import TYPE_CHECKING

import click

from footpath.cli.options import DAY, check_order
from footpath.errors import CheckFailedError

if TYPE_CHECKING:
    from footpath.results.status import FailedCheck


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
    from footpath.ingest.outcome import describe, require_readable
    from footpath.results.status import failed_checks
    from footpath.settings.file import load_site
    from footpath.warehouse.connection import connect

    check_order(first, last)
    site, engine = load_site(name), connect()
    for stage in pipeline.STAGES:
        counts = pipeline.run_stage(engine, site, stage, first, last, recompute)
        outcome = describe(counts) if stage is pipeline.INGEST else _days_redone(counts)
        click.echo(f"{stage.name.replace('_', ' '):<17} {outcome}")
    failed = failed_checks(engine, site, first, last)
    for warning in _by_name(failed, "warning"):
        click.echo(f"Warning: {warning}", err=True)
    require_readable(engine, site)
    if critical := _by_name(failed, "critical"):
        raise CheckFailedError("\n".join([*critical, "Such days are left out of all results."]))
    click.echo(f"See the results: footpath report {name} -o {name}.html")


def _days_redone(counts: dict[str, int]) -> str:
    days = max(counts.values(), default=0)
    return f"{days} day{'s' * (days > 1)} refreshed." if days else "Nothing was stale."


def _by_name(failed: list["FailedCheck"], severity: str) -> list[str]:
    """One line for each check, with the message of its latest day."""
    checks = defaultdict(list)
    for check in failed:
        if check.severity == severity:
            checks[check.name].append(check)
    return [
        f"{name} failed on {latest.day}"
        + f" and {len(earlier)} earlier day{'s' * (len(earlier) > 1)}" * bool(earlier)
        + f". {latest.message}"
        for name, (*earlier, latest) in checks.items()
    ]
