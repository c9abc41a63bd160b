"""Reads a user's frame of clicks as arrays."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.hashing import text_ids
from footpath.algorithms.methods import Links
from footpath.algorithms.visits import EXTERNAL, NO_REFERRER
from footpath.errors import FootpathError
from footpath.sessionize.naming import Naming, bare_host, hosts_of
from footpath.settings.site import Site

LAST_SECOND = 10**11  # Greater numbers are milliseconds or less.


def column(frame: pd.DataFrame, name: str, is_required: bool = True) -> pd.Series:
    if name not in frame.columns:
        raise FootpathError(
            f"The clicks have no column {name!r}, only {', '.join(map(str, frame.columns))}. "
            "Name the right one, as in Clicks(frame, visitor='user', time='at', page='url')."
        )
    missing = frame.index[frame[name].isna()] if is_required else []
    if len(missing):
        raise FootpathError(
            f"Column {name!r} is empty in {len(missing):,} rows, first at index {missing[0]!r}. "
            "Drop or fill them."
        )
    return frame[name]


def nanoseconds(times: pd.Series) -> np.ndarray:
    """Since 1970, from datetimes, ISO 8601 text or seconds. A time with no zone counts as UTC."""
    is_number = pd.api.types.is_numeric_dtype(times)
    if is_number and (times.abs() > LAST_SECOND).any():
        raise FootpathError(
            f"Column {times.name!r} holds numbers too large to be seconds. "
            "Convert it, as with pandas.to_datetime(column, unit='ms')."
        )
    form = {"unit": "s"} if is_number else {"format": "ISO8601"}
    moments = pd.to_datetime(times, utc=True, errors="coerce", **form)
    if moments.isna().any():
        raise FootpathError(
            f"Column {times.name!r} holds {times[moments.isna()].iloc[0]!r}, which is no ISO 8601 "
            "time. Convert it with pandas.to_datetime(column, format=...)."
        )
    return moments.dt.as_unit("ns").astype(np.int64).to_numpy()


class PageNames:
    """Codes for a frame's pages and referrers.

    URLs are named as the pipeline names them. Other labels, such as screen names, are kept.
    """

    def __init__(
        self, pages: pd.Series, referrers: pd.Series | None, hosts: str | Sequence[str]
    ) -> None:
        site = Site.model_validate({"name": "clicks", "logs": "-", "hosts": hosts})
        self._naming = Naming(site)
        page_of, labels = _distinct_texts(pages)
        referrer_of, sources = _distinct_texts(
            pd.Series(index=pages.index) if referrers is None else referrers
        )
        names = self._named(pa.concat_arrays([labels, sources]))
        self.ids, firsts, codes = np.unique(text_ids(names), return_index=True, return_inverse=True)
        self.names = np.asarray(names.take(firsts))
        self.pages = codes[page_of].astype(np.int32)

        own_hosts = pa.array(
            [*map(bare_host, site.hosts), "", *hosts_of(labels).unique().to_pylist()]
        )
        is_own = np.asarray(pc.is_in(hosts_of(sources), own_hosts))
        is_absent = np.asarray(pc.is_in(sources, pa.array(["", "-"])))
        if len(own_hosts.unique()) == 1 and not is_own.all() and not (is_own & ~is_absent).any():
            raise FootpathError("The referrers are full URLs: pass the site's own as hosts=[...].")
        came_from = np.select([is_absent, is_own], [NO_REFERRER, codes[len(labels) :]], EXTERNAL)
        self.referrers = came_from[referrer_of].astype(np.int32)

    def ids_of(self, links: pd.DataFrame | Iterable[tuple[object, object]]) -> Links:
        pairs = links if isinstance(links, pd.DataFrame) else pd.DataFrame(list(links))
        if len(pairs.columns) != 2:
            raise FootpathError("Give links as (from, to) pairs, or as a frame of two columns.")
        ends = (_distinct_texts(values) for _, values in pairs.items())
        sources, targets = (text_ids(self._named(labels))[codes] for codes, labels in ends)
        return sources, targets

    def _named(self, labels: pa.Array) -> pa.Array:
        is_url = pc.match_substring_regex(labels, "^(/|https?://)")
        return pc.if_else(is_url, self._naming.names(labels), labels)


def _distinct_texts(values: pd.Series) -> tuple[np.ndarray, pa.Array]:
    """Each value's place among the distinct ones, and those as text; a missing one is empty."""
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    # A column of page numbers turns to floats once a value is missing: 7.0 is still page 7.
    labels = pd.Series(distinct, dtype=object).convert_dtypes().astype("string").fillna("")
    return codes, pa.array(labels.tolist(), pa.string())
