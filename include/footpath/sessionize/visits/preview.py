"""What the visits step would make of some requests, without a database."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from footpath.algorithms.cutting.visits import Day
from footpath.algorithms.requests import Requests
from footpath.sessionize.visits.coding import Slice
from footpath.sessionize.visits.findings import examine
from footpath.sessionize.visits.labels import Labelled
from footpath.sessionize.visits.robots import PERSON
from footpath.settings.site import Site

ALL_TIME = Day(-(1 << 62), -(1 << 62), 1 << 62, 1 << 62)


class Preview(NamedTuple):
    top_pages: list[tuple[str, int]]  # With their counted views.
    robot_share: float  # Of visits.


def preview(site: Site, requests: Requests, texts: Mapping[int, str], top: int = 10) -> Preview:
    part = Slice.of(
        requests, lambda ids: pa.array([texts.get(id_) for id_ in ids.tolist()], pa.string())
    )
    found = examine(site, ALL_TIME, part)
    labelled = Labelled.of(site, found, found.survey)
    views = np.bincount(labelled.visits.take(labelled.counted).pages)
    most = np.argsort(-views, kind="stable")[: min(top, np.count_nonzero(views))]
    return Preview(
        list(zip(found.page_names.take(most).to_pylist(), views[most].tolist(), strict=True)),
        np.count_nonzero(labelled.reasons != PERSON) / max(len(labelled.reasons), 1),
    )
