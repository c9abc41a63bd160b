"""The dashboard as one HTML file that works offline."""

import base64
import hashlib
from collections.abc import Iterator
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from markupsafe import Markup
from sqlalchemy import Engine

from footpath.dashboard.options import PAGES, Options
from footpath.dashboard.rendering import LONGEST_LIST, POLICY, STATIC, Dashboard, assets
from footpath.errors import FootpathError

MOST_BYTES = 9_500_000
# How many top pages get a flow, and the longest list: the first of these that can still be mailed.
EXTENTS = ((30, LONGEST_LIST), (30, 150), (30, 50), (10, 50), (3, 15), (0, 5))


def write_report(
    engine: Engine, site: str, file: Path, first: date | None = None, last: date | None = None
) -> None:
    """Without dates, the report covers the site's latest 28 days."""
    options = Options.model_validate({"from": first, "to": last})
    for flows, longest_list in EXTENTS:
        content = _report(engine, site, options, flows, longest_list).encode()
        if len(content) <= MOST_BYTES:
            break
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise FootpathError(f"Cannot write {file}: {error.strerror}.") from None


def _report(engine: Engine, site: str, options: Options, flows: int, longest_list: int) -> str:
    flow_pages: list[str] = []
    dashboard = Dashboard(engine, site, options, flow_pages, longest_list)
    if dashboard.period:
        top = dashboard.ask("top_pages", most=flows)
        flow_pages += ["(entry)", "(exit)", *(row["url"] for row in top)]
    bodies = {
        dashboard.link(page, **chosen): dashboard.body(page, Options.model_validate(chosen))
        for page, chosen in _addresses(dashboard)
    }
    files = [*assets().values(), STATIC / "report.js"]
    styles, scripts = (
        [Markup(file.read_text(encoding="utf-8")) for file in files if file.suffix == suffix]
        for suffix in (".css", ".js")
    )
    return dashboard.render(
        "report.html",
        bodies=bodies,
        styles=styles,
        scripts=scripts,
        policy=POLICY.format(scripts=" ".join(map(_fingerprint, scripts))),
        written=datetime.now(UTC).date(),
    )


def _addresses(dashboard: Dashboard) -> Iterator[tuple[str, dict[str, Any]]]:
    """Every page, with each choice that the file offers on it."""
    yield from ((page, {}) for page in PAGES)
    if not dashboard.period:
        return
    for page in dashboard.flow_pages or ():
        yield "flow", {"page": page}
        yield "flow", {"page": page, "direction": "previous"}
    for row in dashboard.ask("pattern_windows"):
        yield "patterns", {"window": row["window_days"]}
    for row in dashboard.ask("saved_funnels"):
        yield "funnels", {"funnel": row["name"]}


def _fingerprint(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
