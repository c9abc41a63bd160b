"""Turns a site's rows into pages. The templates say what each page asks and how it reads."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined, Undefined
from markupsafe import Markup
from sqlalchemy import Engine

from footpath.dashboard import charts, wording
from footpath.dashboard.options import PAGES, Options
from footpath.dashboard.rows import Rows, query
from footpath.dashboard.sankey import ENDS, sankey
from footpath.dashboard.suggestions import suggest

DEFAULT_DAYS = 28
LONGEST_LIST = 500
STATIC = Path(__file__).with_name("static")
# Nothing may come from elsewhere, and no script may run but the dashboard's own.
POLICY = (
    "default-src 'none'; script-src {scripts}; style-src 'self' 'unsafe-inline'; img-src data:; "
    "base-uri 'none'; form-action 'self'"
)


class Absent(StrictUndefined):
    """Such as the first of no rows: a template may test for it, but not print it."""

    __bool__ = Undefined.__bool__  # type: ignore[assignment]


templates = Environment(
    loader=PackageLoader("footpath.dashboard"),
    autoescape=True,
    undefined=Absent,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(wording.FILTERS, zip=zip)
templates.globals.update(PAGES=PAGES, ENDS=ENDS, charts=charts, sankey=sankey, timedelta=timedelta)


def assets() -> dict[str, Path]:
    """Every file that a page loads, by name. The scripts run in this order."""
    plotly: Any = find_spec("plotly")
    files = [
        *(STATIC / name for name in ("theme.css", "layout.css", "panels.css", "page.js")),
        *(STATIC / name for name in ("tables.js", "charts.js")),
        Path(plotly.origin).parent / "package_data" / "plotly.min.js",
    ]
    return {file.name: file for file in files}


@dataclass(frozen=True)
class Period:
    first: date
    last: date

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1


class Dashboard:
    """One site over one period.

    With `flow_pages` it is offline: it takes no input, and only those pages' flows are linked.
    """

    def __init__(
        self,
        engine: Engine,
        site: str,
        options: Options,
        flow_pages: Collection[str] | None = None,
        longest_list: int = LONGEST_LIST,
    ) -> None:
        self.engine, self.site, self.options = engine, site, options
        self.flow_pages, self.longest_list = flow_pages, longest_list
        [self.logged] = query(engine, "logged_days", site=site)
        self.period = self._period() if self.logged["last_day"] else None

    @property
    def live(self) -> bool:
        return self.flow_pages is None

    def ask(self, name: str, most: int = LONGEST_LIST, **values: object) -> Rows:
        """Runs a query on the site and period. A list holds the `most` first rows."""
        assert self.period
        values = {"first_day": self.period.first, "last_day": self.period.last} | values
        return query(self.engine, name, site=self.site, most=min(most, self.longest_list), **values)

    def link(self, to: str, /, **chosen: object) -> str:
        """A page's address, from any other page."""
        chosen = self.options.dates() | chosen if self.live else chosen
        query = urlencode({name: value for name, value in chosen.items() if value}, True, safe="/")
        return f"{'' if self.live else '#'}{to}{'?' if query else ''}{query}"

    def flow_link(self, page: str, direction: str = "next") -> str | None:
        if self.flow_pages is not None and page not in self.flow_pages:
            return None
        return self.link("flow", page=page, direction=None if direction == "next" else direction)

    def body(self, page: str, options: Options) -> Markup:
        needs = "first_day" if page == "quality" else "done_days"
        name = f"pages/{page}.html" if self.logged[needs] else "no_data.html"
        return Markup(
            self.render(name, options=options, suggest=partial(suggest, self.engine, self.site))
        )

    def render(self, template: str, **values: Any) -> str:
        shared = {"site": self.site, "period": self.period, "live": self.live, "ask": self.ask}
        return templates.get_template(template).render(dashboard=self, **shared, **values)

    def _period(self) -> Period:
        first, last = self.options.first, self.options.last
        last = last or max(self.logged["last_day"], first or date.min)
        usual = max(last - timedelta(DEFAULT_DAYS - 1), min(self.logged["first_day"], last))
        return Period(first or usual, last)
