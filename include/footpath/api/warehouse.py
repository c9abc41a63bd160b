"""The `footpath` schema as pandas frames. Each method is one of its SQL functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pandas as pd
from sqlalchemy import NullPool, create_engine

from footpath.warehouse.connection import database_url
from footpath.warehouse.readonly import analyst_engine, ask

Day = date | str | None
Pages = str | Sequence[str]


class Warehouse:
    """Reads the warehouse that `footpath sql` does, or the one at a `footpath db-url` address."""

    def __init__(self, url: str | None = None) -> None:
        self._engine = (
            create_engine(database_url(url), poolclass=NullPool) if url else analyst_engine()
        )

    def sql(self, query: str, /, **values: object) -> pd.DataFrame:
        """Run a read-only query, with `%(name)s` where each value goes."""
        with ask(self._engine, query, values) as answer:
            return pd.DataFrame.from_records(
                list(answer.rows), columns=answer.columns, coerce_float=True
            )

    def site(self, name: str) -> "SiteQueries":
        return SiteQueries(self, name)


@dataclass(frozen=True)
class SiteQueries:
    """One site's answers. A range of days defaults to its latest 28."""

    warehouse: Warehouse
    name: str

    def view(self, name: str) -> pd.DataFrame:
        """The site's rows of a view, such as `daily_traffic`."""
        quoted = name.replace('"', '""').replace("%", "%%")
        return self.warehouse.sql(f'SELECT * FROM "{quoted}" WHERE site = %(site)s', site=self.name)

    def find_patterns(
        self,
        starts_at: Pages | None = None,
        through: Pages | None = None,
        avoids: Pages | None = None,
        ends_at: Pages | None = None,
        window_days: int | None = None,
        day: Day = None,
    ) -> pd.DataFrame:
        """A list is a sequence for `through`, and alternatives for the others."""
        chosen = _either(starts_at), _in_order(through), _either(avoids), _either(ends_at)
        return self._call("find_patterns", *chosen, window_days, day)

    def filter_patterns(
        self, name: str, window_days: int | None = None, day: Day = None
    ) -> pd.DataFrame:
        return self._call("filter_patterns", name, window_days, day)

    def pattern_changes(self, window_days: int = 7, day: Day = None) -> pd.DataFrame:
        return self._call("pattern_changes", window_days, day)

    def pattern_trends(self, window_days: int = 7, day: Day = None) -> pd.DataFrame:
        return self._call("pattern_trends", window_days, day)

    def next_pages(
        self,
        page: str,
        depth: int = 1,
        first_day: Day = None,
        last_day: Day = None,
        branches: int | None = None,
    ) -> pd.DataFrame:
        return self._call("next_pages", page, depth, first_day, last_day, branches)

    def previous_pages(
        self,
        page: str,
        depth: int = 1,
        first_day: Day = None,
        last_day: Day = None,
        branches: int | None = None,
    ) -> pd.DataFrame:
        return self._call("previous_pages", page, depth, first_day, last_day, branches)

    def funnel(
        self,
        steps: Pages,
        first_day: Day = None,
        last_day: Day = None,
        strict: bool = False,
        channel: str | None = None,
    ) -> pd.DataFrame:
        return self._call("funnel", _in_order(steps), first_day, last_day, strict, channel)

    def funnel_exits(
        self,
        steps: Pages,
        first_day: Day = None,
        last_day: Day = None,
        strict: bool = False,
        channel: str | None = None,
    ) -> pd.DataFrame:
        return self._call("funnel_exits", _in_order(steps), first_day, last_day, strict, channel)

    def saved_funnel(self, name: str, first_day: Day = None, last_day: Day = None) -> pd.DataFrame:
        return self._call("saved_funnel", name, first_day, last_day)

    def shortcuts(self, first_day: Day = None, last_day: Day = None) -> pd.DataFrame:
        return self._call("shortcuts", first_day, last_day)

    def back_outs(self, first_day: Day = None, last_day: Day = None) -> pd.DataFrame:
        return self._call("back_outs", first_day, last_day)

    def _call(self, function: str, *arguments: object) -> pd.DataFrame:
        # As text, each takes the type that the function gives it: a Timestamp serves as a date.
        texts = tuple(None if each is None else str(each) for each in (self.name, *arguments))
        return self.warehouse.sql(f"SELECT * FROM {function}%(arguments)s", arguments=texts)


def _either(pages: Pages | None) -> str | None:
    return pages if isinstance(pages, str | None) else " | ".join(pages)


def _in_order(pages: Pages | None) -> str | None:
    return pages if isinstance(pages, str | None) else " > ".join(pages)
