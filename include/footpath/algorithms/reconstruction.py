"""Reconstructed visits: for each page view, the earlier views that it may have come from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from footpath.algorithms.ragged import Ragged, join_offsets, offsets_of, row_of_each, take_rows
from footpath.algorithms.sets import distinct


@dataclass(frozen=True)
class Reconstruction:
    """One small graph per visit. Its walks from root to leaf are the visit's paths."""

    offsets: np.ndarray  # Visit i has the nodes offsets[i]:offsets[i + 1], parents first.
    pages: np.ndarray  # Per node: an int32 code, which indexes page_ids.
    inferred: np.ndarray  # Per node: true where the log has no such view.
    parent_offsets: np.ndarray  # Node j has the edges parent_offsets[j]:parent_offsets[j + 1].
    parents: np.ndarray  # Per edge: an earlier node of the same visit, as int32.
    weights: np.ndarray  # Per edge: a float32 in (0, 1].
    page_ids: np.ndarray

    @classmethod
    def of_paths(cls, visits: Sequence[Sequence[Sequence[int]]]) -> Self:
        """From each visit's paths of small page numbers, which serve as both codes and ids."""
        paths = Ragged.of([path for visit in visits for path in visit], np.int32)
        nodes = np.arange(len(paths.values))
        has_parent = nodes > paths.offsets[row_of_each(paths.offsets)]
        return cls(
            offsets=offsets_of([sum(map(len, visit)) for visit in visits]),
            pages=paths.values,
            inferred=np.zeros(len(nodes), bool),
            parent_offsets=offsets_of(has_parent),
            parents=(nodes[has_parent] - 1).astype(np.int32),
            weights=np.ones(has_parent.sum(), np.float32),
            page_ids=np.arange(paths.values.max(initial=-1) + 1),
        )

    @classmethod
    def concat(cls, parts: Sequence[Self]) -> Self:
        if len(parts) <= 1:
            return parts[0] if parts else cls.of_paths([])
        page_ids = distinct(np.concatenate([part.page_ids for part in parts]))
        pages = [np.searchsorted(page_ids, p.page_ids).astype(np.int32)[p.pages] for p in parts]
        firsts = offsets_of([len(part.pages) for part in parts]).tolist()
        return cls(
            offsets=join_offsets(part.offsets for part in parts),
            pages=np.concatenate(pages),
            inferred=np.concatenate([part.inferred for part in parts]),
            parent_offsets=join_offsets(part.parent_offsets for part in parts),
            parents=np.concatenate([part.parents + firsts[n] for n, part in enumerate(parts)]),
            weights=np.concatenate([part.weights for part in parts]),
            page_ids=page_ids,
        )

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def take(self, visits: np.ndarray) -> Self:
        """The visits with these numbers, or under this mask."""
        offsets, nodes = take_rows(self.offsets, visits)
        parent_offsets, edges = take_rows(self.parent_offsets, nodes)
        moved_by = (np.arange(len(nodes)) - nodes)[row_of_each(parent_offsets)]
        return replace(
            self,
            offsets=offsets,
            pages=self.pages[nodes],
            inferred=self.inferred[nodes],
            parent_offsets=parent_offsets,
            parents=(self.parents[edges] + moved_by).astype(np.int32),
            weights=self.weights[edges],
        )
