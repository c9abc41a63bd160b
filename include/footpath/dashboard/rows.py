"""Runs the files in queries/, and keeps each one's SQL beside its rows."""

import base64
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import Engine

from footpath.errors import FootpathError
from footpath.spreadsheet import write_csv
from footpath.warehouse.readonly import ask

QUERIES = Path(__file__).with_name("queries")
Row = dict[str, Any]

_threads = ThreadPoolExecutor(max_workers=4, thread_name_prefix="dashboard")


@dataclass(frozen=True)
class Table:
    sql: str  # With its values filled in, so that a reader can paste it.
    columns: Sequence[str]
    rows: list[Row]

    def csv_url(self) -> str:
        file = io.StringIO()
        write_csv(file, self.columns, ([*map(_flat, row.values())] for row in self.rows))
        # Without the byte order mark, Excel misreads URLs that are not ASCII.
        return (
            "data:text/csv;base64," + base64.b64encode(file.getvalue().encode("utf-8-sig")).decode()
        )


class Rows:
    """A table that is fetched at once and waited for when first read, so that queries overlap."""

    def __init__(self, fetch: Callable[[], Table]) -> None:
        self._answer = _threads.submit(fetch)

    @property
    def table(self) -> Table:
        return self._answer.result()

    @property
    def error(self) -> str | None:
        """Why the query was refused: for panels that take what a reader typed."""
        error = self._answer.exception()
        if isinstance(error, FootpathError):
            return str(error).removeprefix("The query failed: ")
        return None

    def __iter__(self) -> Iterator[Row]:
        return iter(self.table.rows)

    def __len__(self) -> int:
        return len(self.table.rows)


def query(engine: Engine, name: str, /, **values: object) -> Rows:
    return Rows(lambda: _run(engine, _text(name), values))


@cache
def _text(name: str) -> str:
    return (QUERIES / f"{name}.sql").read_text(encoding="utf-8").strip()


def _run(engine: Engine, query: str, values: Mapping[str, object]) -> Table:
    with engine.connect() as db:
        cursor: Any = db.connection.cursor()
        sql = cursor.mogrify(query, values).decode()
    with ask(engine, sql) as answer:
        rows = [dict(zip(answer.columns, row, strict=True)) for row in answer.rows]
        return Table(sql, answer.columns, rows)


def _flat(value: object) -> object:
    return " > ".join(map(str, value)) if isinstance(value, list) else value
