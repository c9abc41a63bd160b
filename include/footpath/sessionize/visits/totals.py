"""The day's aggregates, summed slice by slice."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyarrow as pa

from footpath.algorithms.cutting.codes import first_in_group
from footpath.algorithms.hashing import text_ids
from footpath.algorithms.ragged import row_of_each
from footpath.algorithms.requests import Flag
from footpath.sessionize.visits.agents import Robot
from footpath.sessionize.visits.channels import CHANNELS
from footpath.sessionize.visits.labels import Labelled
from footpath.sessionize.visits.robots import PERSON, REASONS

Columns = dict[str, Any]
KEYS = {
    "daily_pages": ["page"],
    "daily_referrers": ["channel", "referring_site"],
    "daily_broken_links": ["page", "status", "linked_from", "referring_site"],
    "daily_robots": ["robot", "reason", "page"],
}
TRAFFIC = (
    *("visits", "visitors", "page_views", "single_page_visits", "seconds"),
    *("human_visits", "robot_visits", "robot_page_views"),
)
LATEST = ("last_view_at", "last_failure_at")
CROWD_VIEWS = 100


class Totals:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._tables: dict[str, pa.Table] = {}
        self._robots: dict[int, Robot] = {}

    def add(self, labelled: Labelled) -> None:
        self.counts.update(
            {name: int(amounts.sum()) for name, amounts in _traffic(labelled).items()}
        )
        robots = labelled.found.conduct.agent.robots
        self._robots.update(zip(_robot_ids(robots).tolist(), robots, strict=True))
        rows = (_pages, _referrers, _broken_links, _robots)
        for (name, keys), of in zip(KEYS.items(), rows, strict=True):
            table = _summed(pa.table(of(labelled)), keys)
            if name in self._tables:
                table = _summed(pa.concat_tables([self._tables[name], table]), keys)
            self._tables[name] = table

    def tables(self) -> dict[str, Columns]:
        traffic: Columns = {name: self.counts[name] for name in TRAFFIC}
        tables = {"daily_traffic": traffic}
        for name, table in self._tables.items():
            table = table.sort_by([(key, "ascending") for key in KEYS[name]])
            tables[name] = {
                title: column if column.type == pa.string() else column.to_numpy()
                for title, column in zip(table.column_names, table.columns, strict=True)
            }
        if pages := tables.get("daily_pages"):
            pages["is_failing"] = pages.pop("last_failure_at") > pages.pop("last_view_at")
        if robots := tables.get("daily_robots"):
            robots |= self._spelled(robots["robot"], robots["reason"])
        return tables

    def _spelled(self, robots: np.ndarray, reasons: np.ndarray) -> Columns:
        ids, known = zip(*sorted(self._robots.items()), strict=True)
        places = np.searchsorted(ids, robots)
        texts = (pa.array(field).take(places) for field in zip(*known, strict=True))
        named = dict(zip(("robot", "operator", "purpose"), texts, strict=True))
        return named | {"reason": pa.array(REASONS).take(reasons)}


def broken(labelled: Labelled) -> np.ndarray:
    """The refusals that are clicks on a broken link."""
    refusals = labelled.found.refusals
    linked = (refusals.sources >= 0) & (refusals.sources != refusals.pages)
    gone = (refusals.status == 404) | (refusals.status == 410)
    return gone & linked & labelled.counted_visitors[refusals.owners]


def _summed(table: pa.Table, keys: list[str]) -> pa.Table:
    amounts = [name for name in table.column_names if name not in keys]
    how = [(name, "max" if name in LATEST else "sum") for name in amounts]
    sums = table.group_by(keys, use_threads=False).aggregate(how)
    return sums.rename_columns({f"{name}_{function}": name for name, function in how})


def _traffic(labelled: Labelled) -> dict[str, np.ndarray]:
    visits, counted, found = labelled.visits, labelled.counted, labelled.found
    lengths, is_robot = visits.lengths, labelled.reasons != PERSON
    crowds = found.conduct.is_crowd & (found.conduct.loads >= CROWD_VIEWS)
    seconds = visits.times[visits.offsets[1:] - 1] - visits.times[visits.offsets[:-1]]
    return {
        "visits": counted,
        "visitors": np.bincount(found.owners[counted]) > 0,
        "page_views": lengths[counted],
        "single_page_visits": lengths[counted] == 1,
        "seconds": seconds[counted],
        "robot_visits": is_robot,
        "robot_page_views": lengths[is_robot],
        "human_visits": ~is_robot,
        "human_page_views": lengths[~is_robot],
        "crowd_page_views": lengths[~is_robot & crowds[found.owners]],
    }


def _pages(labelled: Labelled) -> Columns:
    """Refusals count whoever got them: a robot that is turned away shows that a page is closed."""
    visits, found, refusals = labelled.visits, labelled.found, labelled.found.refusals
    numbers = row_of_each(visits.offsets)
    counted, status = labelled.counted[numbers], refusals.status * refusals.is_page
    failed = np.isin(status, (404, 410)) | (status >= 500)
    pages = {
        "views": visits.pages[counted],
        "visits": visits.pages[counted & first_in_group(numbers, visits.pages)],
        "visitors": visits.pages[counted & first_in_group(found.owners[numbers], visits.pages)],
        "entries": visits.pages[visits.offsets[:-1][labelled.counted]],
        "exits": visits.pages[visits.offsets[1:][labelled.counted] - 1],
        "login_views": visits.pages[counted & (found.view_flags & Flag.HAD_LOGIN.value > 0)],
        "denied": refusals.pages[np.isin(status, (401, 403))],
        "redirects": refusals.pages[np.isin(status, (302, 303, 307))],
        "moved": refusals.pages[np.isin(status, (301, 308))],
        "failures": refusals.pages[failed],
    }
    size = len(visits.page_ids)
    columns = {name: np.bincount(codes, minlength=size) for name, codes in pages.items()}
    columns |= {name: np.zeros(size, np.int64) for name in LATEST}
    # An unpickled array has a dtype of its own, with which `at` is ten times slower.
    np.maximum.at(columns["last_view_at"], visits.pages, visits.times.view(np.int64))
    np.maximum.at(columns["last_failure_at"], refusals.pages[failed], refusals.times[failed])
    used = np.any(list(columns.values()), axis=0)
    return {"page": visits.page_ids[used], **{name: c[used] for name, c in columns.items()}}


def _referrers(labelled: Labelled) -> Columns:
    counted = labelled.counted
    return {
        "channel": pa.array(CHANNELS).take(labelled.channels[counted]),
        "referring_site": labelled.host_names(labelled.referring_hosts[counted]),
        "visits": np.ones(counted.sum(), np.int64),
        "page_views": labelled.visits.lengths[counted],
    }


def _broken_links(labelled: Labelled) -> Columns:
    refusals, page_ids, rows = labelled.found.refusals, labelled.visits.page_ids, broken(labelled)
    hosts = refusals.hosts[rows]
    return {
        "page": page_ids[refusals.pages[rows]],
        "status": refusals.status[rows],
        "linked_from": np.where(labelled.own[hosts], page_ids[refusals.sources[rows]], 0),
        "referring_site": labelled.host_names(np.where(labelled.own[hosts], -1, hosts)),
        "clicks": np.ones(len(hosts), np.int64),
    }


def _robots(labelled: Labelled) -> Columns:
    visits, claims = labelled.visits, labelled.found.conduct.agent
    numbers = row_of_each(visits.offsets)
    views = np.flatnonzero(labelled.reasons[numbers] != PERSON)
    numbers = numbers[views]
    return {
        "robot": _robot_ids(claims.robots)[claims.robot[labelled.found.owners[numbers]]],
        "reason": labelled.reasons[numbers],
        "page": visits.page_ids[visits.pages[views]],
        "page_views": np.ones_like(views),
        "visits": (views == visits.offsets[numbers]).astype(np.int64),
    }


def _robot_ids(robots: Iterable[Robot]) -> np.ndarray:
    """Robots see many pages each, and summing by their names would take several times as long."""
    return text_ids([str(robot) for robot in robots])
