"""Runs Footpath's algorithms on a frame of clicks, with no database."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.cutting.visits import Day, cut_visits
from footpath.algorithms.methods import METHODS, Model, fit, reconstruct
from footpath.algorithms.methods.listing import list_paths
from footpath.algorithms.mining.apriori import mine
from footpath.algorithms.mining.counting import TooManyPatternsError
from footpath.algorithms.ragged import Ragged, row_of_each
from footpath.algorithms.visits import Visits, draws_of
from footpath.api.frames import PageNames, column, nanoseconds
from footpath.errors import FootpathError
from footpath.profiles.finding import find_profiles, profiled
from footpath.profiles.sections import profile_name
from footpath.sessionize.paths.model import SAMPLE_VISITS
from footpath.settings.pages import Pages
from footpath.settings.patterns import Patterns
from footpath.settings.profiles import Profiles

ALL_TIME = Day(-(1 << 62), -(1 << 62), 1 << 62, 1 << 62)
DEFAULTS = Patterns()


class Clicks:
    """Page views, one a row and in any order, cut into visits.

    `visitor`, `time`, `page` and `referrer` name the frame's columns. Referrers that are full URLs
    are the site's own if they are on `hosts`, or on a host that the pages name. `links` are the
    site's (from, to) pairs of pages, if they are known.
    """

    def __init__(
        self,
        frame: pd.DataFrame,
        *,
        visitor: str = "visitor",
        time: str = "time",
        page: str = "page",
        referrer: str | None = None,
        hosts: str | Sequence[str] = (),
        links: pd.DataFrame | Iterable[tuple[object, object]] | None = None,
    ) -> None:
        visitors, self._visitors = pd.factorize(column(frame, visitor))
        moments = nanoseconds(column(frame, time))
        sources = column(frame, referrer, is_required=False) if referrer else None
        naming = PageNames(column(frame, page), sources, hosts)
        self._names, self._links = naming.names, None if links is None else naming.ids_of(links)
        self._models: dict[str, Model] = {}

        order = np.lexsort((moments, visitors))
        seconds = moments[order] // 10**9
        pages = naming.pages[order].astype(np.int64)
        views, offsets = cut_visits(
            visitors[order], seconds, pages, ALL_TIME, Pages().reload_seconds
        )
        rows = order[views]
        self._visits = Visits(
            offsets=offsets,
            pages=naming.pages[rows],
            times=seconds[views],
            referrers=naming.referrers[rows],
            page_ids=naming.ids,
            visit_ids=np.arange(len(offsets) - 1),
            visitors=visitors[rows[offsets[:-1]]],
            draws=draws_of(offsets, naming.ids[pages[views]], seconds[views]),
        )

    def visits(self) -> pd.DataFrame:
        visits = self._visits
        first, last = visits.offsets[:-1], visits.offsets[1:] - 1
        return pd.DataFrame(
            {
                "visit_id": visits.visit_ids,
                "visitor": self._visitors[visits.visitors],
                "started_at": pd.to_datetime(visits.times[first], unit="s", utc=True),
                "ended_at": pd.to_datetime(visits.times[last], unit="s", utc=True),
                "page_views": visits.lengths,
                "entry_page": self._names[visits.pages[first]],
                "exit_page": self._names[visits.pages[last]],
            }
        )

    def paths(self, method: str = "auto") -> pd.DataFrame:
        """Each visit's likeliest paths, as the `paths` view lists them."""
        pages, takers, capped = list_paths(self._model(method).paths(self._visits))
        paths = self._spelt(pages).assign(is_capped=capped).iloc[row_of_each(takers.offsets)]
        paths.insert(0, "visit_id", takers.values)
        return paths.sort_values(["visit_id", "path"], ignore_index=True)

    def patterns(
        self,
        method: str = "auto",
        min_support: float = DEFAULTS.min_support,
        min_visits: int = DEFAULTS.min_visits,
    ) -> pd.DataFrame:
        """The frequent paths of all the clicks, the commonest first."""
        if not 0 <= min_support < 1 or min_visits < 1:
            raise FootpathError(
                "min_support is a share from 0 to below 1; min_visits is 1 or more."
            )
        try:
            found = mine(reconstruct(self._model(method), self._visits), min_support, min_visits)
        except TooManyPatternsError as error:
            raise FootpathError(f"Raise min_support or min_visits: {error}.") from None
        codes = np.searchsorted(self._visits.page_ids, found.pages.values)
        measures = {name: values for name, values in vars(found).items() if name != "pages"}
        patterns = self._spelt(Ragged(found.pages.offsets, codes)).assign(**measures)
        return patterns.sort_values(["visits", "path"], ascending=[False, True], ignore_index=True)

    def profiles(self) -> pd.DataFrame:
        """The profiles of the visits with two pages or more, the largest first."""
        visits = self._visits
        sample, profiled_share = profiled(visits)
        urls = self._names[np.searchsorted(visits.page_ids, sample.page_ids)].tolist()
        found = find_profiles(sample, urls, Profiles())
        shares = pd.Series(found.of_visits).value_counts(normalize=True)
        sections = [[*found.sections, ""][profile] for profile in shares.index]
        return pd.DataFrame(
            {
                "name": [profile_name(each, alone=len(sections) == 1) for each in sections],
                "visits": np.rint(shares.to_numpy() * profiled_share * len(visits)).astype(
                    np.int64
                ),
                "share": shares.to_numpy(),
            }
        )

    def _model(self, method: str) -> Model:
        if method not in METHODS:
            raise FootpathError(f"There is no method {method!r}, only {', '.join(METHODS)}.")
        if method not in self._models:
            self._models[method] = fit(method, self._visits.sample(SAMPLE_VISITS), self._links)
        return self._models[method]

    def _spelt(self, codes: Ragged) -> pd.DataFrame:
        names = pa.array(self._names, pa.large_string()).take(codes.values)
        pages = pa.LargeListArray.from_arrays(codes.offsets, names)
        path = pc.binary_join(pages, pa.scalar(" > ", pa.large_string()))
        return pd.DataFrame(
            {"path": path.to_pandas(), "pages": pages.to_pylist(), "length": codes.lengths}
        )
