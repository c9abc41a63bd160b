"""Options that several commands share."""

from datetime import date
from typing import Any

import click


class Day(click.ParamType):
    name = "day"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value))
        except ValueError:
            self.fail(f"{value!r} is not a day; write it as YYYY-MM-DD.", param, ctx)


DAY = Day()


def check_order(first: date | None, last: date | None) -> None:
    if first and last and first > last:
        raise click.UsageError(f"--from {first} is after --to {last}.")


confirm_option = click.option(
    "--confirm", "--yes", "confirm", is_flag=True, help="Delete. Without it, this is a dry run."
)


def report_deletion(what: str, confirmed: bool) -> None:
    if confirmed:
        click.echo(f"Removed {what}.")
    else:
        click.echo(f"Would remove {what}. Nothing was changed: add --confirm to go ahead.")
