"""The requests of several chunks, gathered to be shared out among sites and written at once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.parsing.interning import Column
from footpath.algorithms.ragged import offsets_of
from footpath.algorithms.requests import Flag, Requests
from footpath.ingest.lines.parse import Parsed
from footpath.sessionize.naming import bare_host
from footpath.settings.site import Site

HOUR = 3600


@dataclass(frozen=True)
class Batch:
    requests: Requests
    files: np.ndarray  # Each request's `Part.file`.
    zoneless: np.ndarray
    hosts: Column
    text_codes: np.ndarray
    text_ids: np.ndarray
    texts: pa.Array

    @classmethod
    def of(cls, chunks: Sequence[Parsed]) -> Self:
        host_firsts = offsets_of([len(chunk.hosts.texts) for chunk in chunks])
        host_codes = [chunk.hosts.codes + host_firsts[n] for n, chunk in enumerate(chunks)]
        hosts = pa.concat_arrays([chunk.hosts.texts for chunk in chunks]).dictionary_encode()
        firsts = offsets_of([len(chunk.texts) for chunk in chunks]).tolist()
        return cls(
            requests=Requests.concat([chunk.requests for chunk in chunks]),
            files=np.concatenate([chunk.files for chunk in chunks]),
            zoneless=np.concatenate([chunk.zoneless for chunk in chunks]),
            hosts=Column(np.asarray(hosts.indices)[np.concatenate(host_codes)], hosts.dictionary),
            text_codes=np.hstack([chunk.text_codes + firsts[n] for n, chunk in enumerate(chunks)]),
            text_ids=np.concatenate([chunk.text_ids for chunk in chunks]),
            texts=pa.concat_arrays([chunk.texts for chunk in chunks]),
        )

    def claimed_hosts(self, site: Site) -> np.ndarray:
        """For each host, whether its lines are the site's. Lines with no host always are."""
        if not site.hosts:
            return np.ones(len(self.hosts.texts), np.bool_)
        return np.asarray(pc.is_in(self._bare_hosts, pa.array(["", *map(bare_host, site.hosts)])))

    def of_site(self, site: Site, rows: np.ndarray | slice) -> Requests:
        requests, zoneless = self.requests.take(rows), self.zoneless[rows]
        at = (
            np.where(zoneless, in_zone(requests.at, site), requests.at)
            if zoneless.any()
            else requests.at
        )
        ahead = (at > time.time() + HOUR) * np.int32(Flag.AHEAD)
        return replace(requests, at=at, flags=requests.flags | ahead)

    def times_for(self, site: Site, rows: np.ndarray) -> np.ndarray:
        """The times of these requests; 0 for those of other sites."""
        return self.of_site(site, rows).at * self.claimed_hosts(site)[self.hosts.codes[rows]]

    def time_for_all(self, row: int) -> int:
        """A request's time, if that is the same for every site; else 0."""
        return 0 if self.zoneless[row] or self.has_host[row] else int(self.requests.at[row])

    @cached_property
    def has_host(self) -> np.ndarray:
        return self.hosts.matches(".")

    def texts_used(self, rows: np.ndarray | slice) -> np.ndarray:
        """The places of the texts that these requests refer to."""
        used = np.zeros(len(self.text_ids), np.bool_)
        used[self.text_codes[:, rows]] = True
        return np.flatnonzero(used)

    @cached_property
    def _bare_hosts(self) -> pa.Array:
        return pa.array(map(bare_host, self.hosts.texts.to_pylist()), pa.string())


def in_zone(clock: np.ndarray, site: Site) -> np.ndarray:
    """Times as the site's clocks showed them. In an hour that came twice, the first is meant."""
    times = pa.array(clock, pa.timestamp("s"))
    moments = pc.assume_timezone(times, site.timezone, ambiguous="earliest", nonexistent="latest")
    return np.asarray(moments.cast(pa.int64()))
