"""The stages in order. The DAGs and `footpath run` both walk this list."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING, Any

from footpath.accuracy import ACCURACY, ACCURACY_TREND
from footpath.patterns import PATTERNS
from footpath.patterns.insights import INSIGHTS
from footpath.profiles import PROFILES
from footpath.results.step import Step
from footpath.sessionize.paths import PATHS
from footpath.sessionize.visits import VISITS
from footpath.settings.site import Site
from footpath.validate import VALIDATE

# Airflow imports this module whenever it parses the DAGs, so all else is imported on use.
if TYPE_CHECKING:
    from sqlalchemy import Engine

    from footpath.results.status import Status


@dataclass(frozen=True)
class Stage:
    name: str
    description: str
    after: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()


INGEST = Stage("ingest", "Loads what is new in the site's logs.")
STAGES = (
    INGEST,
    Stage("validate", "Checks each day's requests.", ("ingest",), (VALIDATE,)),
    Stage(
        "sessionize", "Cuts visits and reconstructs their paths.", ("validate",), (VISITS, PATHS)
    ),
    Stage("mine_patterns", "Finds the frequent paths.", ("sessionize",), (PATTERNS, INSIGHTS)),
    Stage(
        "rebuild_profiles", "Builds profiles and link suggestions.", ("sessionize",), (PROFILES,)
    ),
    Stage(
        "accuracy_report",
        "Scores the paths and the link suggestions.",
        ("mine_patterns", "rebuild_profiles"),
        (ACCURACY, ACCURACY_TREND),
    ),
)
STEPS = tuple(step for stage in STAGES for step in stage.steps)


def run_stage(
    engine: Engine,
    site: Site,
    stage: Stage,
    first: date | None = None,
    last: date | None = None,
    recompute: bool = False,
) -> dict[str, Any]:
    """Bring one stage up to date for these days, by default for all.

    Returns ingest's counts, or the number of days that each step redid. A day that fails a
    critical check is left out by the later stages; `status` lists such days.
    """
    if stage is INGEST:
        return _ingest(engine, site)

    from footpath.results.refresh import make_stale, refresh

    if recompute:
        make_stale(engine, site, stage.steps, first, last)
    redone = refresh(engine, site, STEPS, stage.steps, first, last)
    return {step: len(days) for step, days in redone.items()}


def run(
    engine: Engine, site: Site, first: date | None = None, last: date | None = None
) -> dict[str, dict[str, Any]]:
    return {stage.name: run_stage(engine, site, stage, first, last) for stage in STAGES}


def status(engine: Engine, site: Site) -> Status:
    from footpath.results.status import read_status

    return read_status(engine, site, STEPS)


def _ingest(engine: Engine, site: Site) -> dict[str, Any]:
    from footpath.ingest.load import ingest
    from footpath.sessionize.links.snapshots import sync

    counts = ingest(engine, site)
    sync(engine, site)
    return counts
