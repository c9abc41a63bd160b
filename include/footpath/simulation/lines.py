"""Requests as the lines of a Common or Combined log."""

from datetime import datetime
from zlib import crc32
from zoneinfo import ZoneInfo

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.simulation import clients
from footpath.simulation.requests import Catalogue

SECONDS = pa.array(f"{second:02}" for second in range(60))


class Lines:
    """Writes each distinct piece of a line once, and joins the pieces in Arrow."""

    def __init__(self, catalogue: Catalogue, zone: ZoneInfo, combined: bool) -> None:
        self.zone = zone
        self.combined = combined
        self.answers = pa.array(
            f'"GET {url} HTTP/1.1" {200 if code < catalogue.first_missing else 404} {_size(url)}'
            for code, url in enumerate(catalogue.urls)
        )
        self.referrers = pa.array(f' "{referrer}"' for referrer in catalogue.referrers)
        self.agents = pa.array(f' "{agent}"' for agent in clients.AGENTS)

    def of(self, requests: np.ndarray) -> memoryview:
        minutes, seconds = np.divmod(requests["at"], 60)
        distinct, codes = np.unique(minutes, return_inverse=True)
        moments = [datetime.fromtimestamp(60 * minute, self.zone) for minute in distinct.tolist()]
        pieces = [
            *clients.address_halves(requests["address"]),
            pa.array(f" - - [{moment:%d/%b/%Y:%H:%M:}" for moment in moments).take(codes),
            SECONDS.take(seconds),
            pa.array(f" {moment:%z}] " for moment in moments).take(codes),
            self.answers.take(requests["url"]),
        ]
        if self.combined:
            pieces += [self.referrers.take(requests["referrer"])]
            pieces += [self.agents.take(requests["agent"])]
        return joined_lines(*pieces)


def joined_lines(*pieces: pa.Array | str) -> memoryview:
    """The bytes of one line for each row of the pieces."""
    lines = pc.binary_join_element_wise(*pieces, "\n", "")
    return memoryview(lines.buffers()[2])[: pc.sum(pc.binary_length(lines)).as_py()]


def _size(url: str) -> int:
    return 800 + crc32(url.encode()) % 60_000
