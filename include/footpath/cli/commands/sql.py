"""`footpath sql`"""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice

import click

from footpath.spreadsheet import NUMBER, write_csv

ROWS_MEASURED = 1000
WIDEST_PADDING = 120
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@click.command("sql")
@click.option("--csv", is_flag=True, help="Write CSV with a header row, safe for a spreadsheet.")
@click.argument("query")
def command(query: str, csv: bool) -> None:
    """Run a read-only query on the footpath schema.

    With - as QUERY, it is read from standard input. `SELECT * FROM reference` describes every
    view and function.
    """
    from footpath.warehouse.readonly import analyst_engine, ask

    if query == "-":
        query = sys.stdin.buffer.read().decode("utf-8-sig", "replace")
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    engine = analyst_engine()
    with _interruptible(), ask(engine, query, as_text=True) as answer:
        if csv:
            write_csv(sys.stdout, answer.columns, answer.rows)
        else:
            sys.stdout.writelines(f"{line}\n" for line in _table(answer.columns, answer.rows))


@contextmanager
def _interruptible() -> Iterator[None]:
    """Lets Ctrl-C cancel the query. Otherwise the driver would wait for its end."""
    from psycopg2 import extensions, extras

    extensions.set_wait_callback(extras.wait_select)
    try:
        yield
    finally:
        extensions.set_wait_callback(None)


def _table(columns: Sequence[str], rows: Iterator[Sequence[str | None]]) -> Iterator[str]:
    """Columns are fitted to the first rows, so that a long answer starts at once."""
    printable = ([_printable(value) for value in row] for row in chain([columns], rows))
    header, *first = islice(printable, ROWS_MEASURED)
    widths = [
        min(max(map(len, cells)), WIDEST_PADDING) for cells in zip(header, *first, strict=True)
    ]
    for row in chain([header, ["-" * width for width in widths]], first, printable):
        yield "  ".join(
            cell.rjust(width) if NUMBER.fullmatch(cell) else cell.ljust(width)
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()


def _printable(value: str | None) -> str:
    """A logged URL must not steer the terminal."""
    return CONTROL.sub(lambda found: ascii(found[0])[1:-1], value or "")
