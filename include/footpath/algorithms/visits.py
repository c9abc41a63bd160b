"""Visits as arrays: what reconstruction, clustering and the simulator share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from footpath.algorithms.hashing import mix
from footpath.algorithms.ragged import Ragged, join_offsets, row_of_each, take_rows
from footpath.algorithms.sets import distinct

NO_REFERRER = -1
EXTERNAL = -2


@dataclass(frozen=True)
class Visits:
    offsets: np.ndarray  # Visit i has the views offsets[i]:offsets[i + 1], in time order.
    pages: np.ndarray  # Per view: an int32 code, which indexes page_ids.
    times: np.ndarray  # Per view: seconds since 1970.
    referrers: np.ndarray  # Per view: a code, NO_REFERRER or EXTERNAL.
    page_ids: np.ndarray  # Sorted, so that codes order as ids do.
    visit_ids: np.ndarray
    visitors: np.ndarray
    draws: np.ndarray  # Per visit: a random number that follows from its content alone.

    @classmethod
    def of(
        cls,
        pages: Sequence[Sequence[int]],
        times: Sequence[Sequence[int]] | None = None,
        referrers: Sequence[Sequence[int]] | None = None,
    ) -> Self:
        """From lists of small page numbers, which serve as both codes and ids."""
        views = Ragged.of(pages, np.int32)
        came_from = Ragged.of(referrers or [[NO_REFERRER] * len(row) for row in pages], np.int32)
        numbers = np.arange(len(pages))
        return cls(
            offsets=views.offsets,
            pages=views.values,
            times=Ragged.of(times or [range(len(row)) for row in pages]).values,
            referrers=came_from.values,
            page_ids=np.arange(np.maximum(views.values, came_from.values).max(initial=-1) + 1),
            visit_ids=numbers,
            visitors=numbers,
            draws=mix(numbers),
        )

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        parts = parts or [cls.of([])]
        page_ids = distinct(np.concatenate([part.page_ids for part in parts]))
        recoded = [vars(part.recode(page_ids)) for part in parts]
        columns = ("pages", "times", "referrers", "visit_ids", "visitors", "draws")
        return cls(
            offsets=join_offsets(part.offsets for part in parts),
            page_ids=page_ids,
            **{name: np.concatenate([part[name] for part in recoded]) for name in columns},
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.offsets)

    def take(self, visits: np.ndarray) -> Self:
        """The visits with these numbers, or under this mask. Codes stay as they are."""
        offsets, views = take_rows(self.offsets, visits)
        return replace(
            self,
            offsets=offsets,
            pages=self.pages[views],
            times=self.times[views],
            referrers=self.referrers[views],
            visit_ids=self.visit_ids[visits],
            visitors=self.visitors[visits],
            draws=self.draws[visits],
        )

    def sample(self, size: int) -> Self:
        """The visits with the lowest draws, in that order, with only the pages that they name."""
        sample = self.take(np.argsort(self.draws, kind="stable")[:size])
        named = np.zeros(len(self.page_ids), bool)
        named[sample.pages] = named[sample.referrers[sample.referrers >= 0]] = True
        return sample.recode(self.page_ids[named])

    def recode(self, page_ids: np.ndarray) -> Self:
        """The same visits over other sorted ids, which hold every page that they name."""
        # Negative codes index from the end, and so stay as they are.
        codes = np.r_[np.searchsorted(page_ids, self.page_ids), EXTERNAL, NO_REFERRER]
        codes = codes.astype(np.int32)
        return replace(
            self, pages=codes[self.pages], referrers=codes[self.referrers], page_ids=page_ids
        )

    def without_referrers(self) -> Self:
        return replace(self, referrers=np.full_like(self.referrers, NO_REFERRER))


def draws_of(offsets: np.ndarray, page_ids: np.ndarray, times: np.ndarray) -> np.ndarray:
    """Each visit's draw, from its views' page ids and times: never from the keyed visitor."""
    places = np.arange(len(times)) - offsets[row_of_each(offsets)]
    sums = np.r_[0, np.cumsum(mix(page_ids, times, places))]
    return mix(np.diff(sums[offsets]))
