"""footpath status"""

import json
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from footpath.orchestration.health import Health

CHECKS_SHOWN = 3


@click.command("status")
@click.option("--json", "as_json", is_flag=True, help="Print everything, as JSON.")
def command(as_json: bool) -> None:
    """Show each site's last day done, stale days and failed checks.

    The exit code is 1 when a site needs attention. Warnings alone leave it 0.
    """
    from footpath.orchestration.health import examine
    from footpath.settings.file import load_sites
    from footpath.warehouse.connection import connect

    sites = examine(connect(), load_sites())
    ok = not any(health.problems for health in sites)
    if as_json:
        click.echo(
            json.dumps({"ok": ok, "sites": list(map(_fields, sites))}, default=str, indent=2)
        )
    elif not sites:
        click.echo("No sites yet. Add one: footpath site add NAME --logs GLOB")
    else:
        click.echo("\n".join(line for health in sites for line in _lines(health)))
    raise click.exceptions.Exit(0 if ok else 1)


def _fields(health: "Health") -> dict[str, object]:
    return asdict(health) | {"failed_checks": [check._asdict() for check in health.failed_checks]}


def _lines(health: "Health") -> list[str]:
    warnings = [check for check in health.failed_checks if check.severity != "critical"]
    return [
        f"{health.site}: {'NEEDS ATTENTION' if health.problems else 'ok'}, "
        f"last day done {health.last_day_done or 'none'}, stale days {len(health.stale_days)}, "
        f"failed checks {len(health.failed_checks)}",
        *(f"  {problem}" for problem in health.problems),
        *(f"  Warning: {c.day}, {c.name}: {c.message}" for c in warnings[-CHECKS_SHOWN:]),
    ]
