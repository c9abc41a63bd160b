"""Writes a simulated site into a folder: a log a day, the links and the true paths."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zoneinfo import ZoneInfo

import numpy as np
import zstandard
from isal import igzip

from footpath import progress
from footpath.algorithms.simulator import simulate
from footpath.errors import FootpathError
from footpath.simulation import schedule
from footpath.simulation.lines import Lines
from footpath.simulation.requests import REQUEST, Catalogue, other_requests, page_views
from footpath.simulation.traffic import Traffic
from footpath.simulation.true_paths import HEADER, true_path_lines
from footpath.simulation.website import Website

OPENERS: dict[str, Callable[..., IO[bytes]]] = {"": open, ".gz": igzip.open, ".zst": zstandard.open}
STEPS_AT_ONCE = 100_000
PEOPLE_PER_DAILY_VISITOR = 4
TRIAL_VISITORS = 10_000


@dataclass
class Written:
    lines: int = 0
    visits: int = 0


def write_site(
    folder: Path, site: Website, traffic: Traffic, *, combined: bool = True, suffix: str = ""
) -> Written:
    """Write `access-DAY.log` with one of the OPENERS' suffixes, `links.tsv` and `paths.tsv`."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise FootpathError(f"{folder} is in use. Name a new or empty folder.")
    folder.mkdir(parents=True, exist_ok=True)
    _write_links(folder / "links.tsv", site)
    with OPENERS[suffix](folder / f"paths.tsv{suffix}", "wb") as paths:
        paths.write(HEADER)
        server = _Server(site, traffic, paths)
        lines = Lines(server.catalogue, server.zone, combined)
        with progress.bar(f"Simulating {site.host}", traffic.days) as advance:
            for day in traffic.dates:
                with OPENERS[suffix](folder / f"access-{day}.log{suffix}", "wb") as log:
                    for requests, share_of_day in server.requests_on(day):
                        log.write(lines.of(requests))
                        advance(share_of_day)
    return server.written


def sized_to(lines: int, site: Website, traffic: Traffic) -> Traffic:
    """The same traffic with as many visitors as make about this many lines."""
    trial = replace(traffic, visitors=max(1, TRIAL_VISITORS // traffic.days))
    server = _Server(site, trial, BytesIO())
    made = sum(len(requests) for day in trial.dates for requests, _ in server.requests_on(day))
    return replace(traffic, visitors=max(1, round(trial.visitors * lines / made)))


def _write_links(path: Path, site: Website) -> None:
    urls = np.array(site.urls, object)
    links = urls[site.topology.sources] + "\t" + urls[site.topology.targets] + "\n"
    path.write_text("source\ttarget\n" + "".join(links), "utf-8")


class _Server:
    """Lets visitors in by the batch, and holds their requests back until it is their time."""

    def __init__(self, site: Website, traffic: Traffic, paths: IO[Any]) -> None:
        self.site, self.traffic, self.paths = site, traffic, paths
        self.catalogue = Catalogue(site)
        self.zone = ZoneInfo(traffic.timezone)
        self.rng, self.days_rng = np.random.default_rng(traffic.seed).spawn(2)
        self.waiting = np.empty(0, REQUEST)
        self.written = Written()

    def requests_on(self, day: date) -> Iterator[tuple[np.ndarray, float]]:
        count = schedule.visitors_on(
            day, self.traffic.visitors, self.traffic.weekend, self.days_rng
        )
        arrivals = schedule.arrivals(day, self.zone, count, self.rng)
        # People return on other days, but never on the same one: that could join two visits.
        everyone = max(count, PEOPLE_PER_DAILY_VISITOR * self.traffic.visitors)
        people = self.rng.choice(everyone, count, replace=False)
        size = max(1, int(STEPS_AT_ONCE * self.traffic.behaviour.ending))
        for start in range(0, count, size):
            batch = slice(start, start + size)
            self._admit(arrivals[batch], people[batch])
            until = arrivals[batch.stop] if batch.stop < count else self._end_of(day)
            due, self.waiting = np.split(self.waiting, [np.searchsorted(self.waiting["at"], until)])
            self.written.lines += len(due)
            yield due, len(arrivals[batch]) / count

    def _admit(self, arrivals: np.ndarray, people: np.ndarray) -> None:
        traffic, rng = self.traffic, self.rng
        seed = int(rng.integers(2**63))
        visits, truth = simulate(self.site.topology, len(people), traffic.behaviour, seed)
        # Those who share an address come as one, so there may be fewer visits than people.
        kept = np.sort(rng.choice(len(people), len(visits), replace=False))
        views = page_views(
            self.catalogue, visits, arrivals[kept], people[kept], traffic.outside, rng
        )
        logged = views["at"] < self._end_of(traffic.last_day)
        self.paths.write(true_path_lines(truth, views, logged, self.site.urls))
        others = other_requests(self.catalogue, views, visits.offsets[:-1], traffic, rng)
        requests = np.concatenate([self.waiting, views, *others])
        self.waiting = requests.take(np.argsort(requests["at"], kind="stable"))
        self.written.visits += len(visits)

    def _end_of(self, day: date) -> int:
        return schedule.midnight(day + timedelta(1), self.zone)
