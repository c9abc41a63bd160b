"""The `footpath` command: its options, and what a user sees of an error."""

import gc
import logging
import os
import traceback
from typing import Any

import click

from footpath.cli.discovery import PackageGroup
from footpath.errors import FootpathError


class Footpath(PackageGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception as error:
            if ctx.params["verbose"]:
                traceback.print_exc()
            raise click.ClickException(explain(error)) from error


@click.group(
    "footpath",
    cls=Footpath,
    package="footpath.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="footpath")
@click.option("-v", "--verbose", is_flag=True, help="Log every step, and show tracebacks.")
def main(verbose: bool) -> None:
    """See how visitors move through your sites, from their server logs.

    \b
    Start with:
      footpath site add blog --logs '/var/log/nginx/access.log*'
      footpath run blog
      footpath report blog -o blog.html
    """
    # The linear algebra here is small, and idle BLAS threads would spin on the workers' cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Memory is arrays, which hold no cycles, and collecting takes a third of the time to import.
    gc.set_threshold(100_000)
    logging.basicConfig(format="%(message)s")
    logging.getLogger("footpath").setLevel(logging.INFO if verbose else logging.WARNING)


def explain(error: Exception) -> str:
    import psycopg2

    cause = getattr(error, "orig", error)
    if isinstance(error, FootpathError):
        return str(error)
    if isinstance(cause, psycopg2.OperationalError | psycopg2.InterfaceError):
        return (
            f"Postgres failed: {' '.join(str(cause).split())}\n"
            "Check that it is running, has free disk and is where FOOTPATH_DATABASE_URL says "
            "(if set), then run this again: nothing is lost."
        )
    if isinstance(cause, psycopg2.Error):
        return f"Postgres refused: {cause.diag.message_primary or cause}"
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}" if error.filename else str(error)
    return f"Unexpected {type(error).__name__}: {error}\nRun it as `footpath -v ...` to see where."
