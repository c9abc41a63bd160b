"""Writes docs/sql-reference.md from the schema's comments: python -m tests.sql.reference"""

import re
import tempfile
from pathlib import Path

from footpath.api import Warehouse
from footpath.warehouse.connection import connect
from footpath.warehouse.embedded import server

PAGE = Path(__file__).parents[2] / "docs" / "sql-reference.md"
INTRODUCTION = """\
# SQL reference

Every view and function of the schema `footpath`. [SQL](sql.md) shows how to use them. This page is
made from their comments by `make reference`; `SELECT * FROM footpath.reference` gives the same.
"""


def render(warehouse):
    columns = warehouse.sql("SELECT * FROM reference ORDER BY column_number")
    parts = [INTRODUCTION]
    for kind in ("view", "function"):
        entries = columns[columns.kind == kind].groupby("name")
        parts.append(f"## {kind.title()}s\n")
        parts.append(", ".join(f"[{name}](#{name})" for name in entries.groups) + "\n")
        parts += [_entry(rows) for _, rows in entries]
    return "\n".join(parts)


def _entry(rows):
    first = next(rows.itertuples())
    lines = [f"### {first.name}", "", first.description]
    if first.kind == "function":
        lines += ["", f"`{first.name}({re.sub(r'::[a-z ]+', '', first.arguments)})`"]
    if rows.column_name.notna().any():
        lines += ["", "| Column | Type | Holds |", "|---|---|---|"]
        for row in rows.itertuples():
            description = row.column_description.replace("|", r"\|")
            lines.append(f"| `{row.column_name}` | {row.column_type} | {description} |")
    return "\n".join([*lines, ""])


def main():
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        try:
            server.start(home)
            connect(server.url(home)).dispose()
            PAGE.write_text(render(Warehouse(server.url(home).render_as_string())), "utf-8")
        finally:
            server.stop(home)


if __name__ == "__main__":
    main()
