"""The paths that simulated visitors really took, as the lines of `paths.tsv`."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from footpath.algorithms.ragged import offsets_of, row_of_each
from footpath.algorithms.reconstruction import Reconstruction
from footpath.simulation import clients
from footpath.simulation.lines import joined_lines

HEADER = b"client\tstarted_at\tpages\n"


def true_path_lines(
    truth: Reconstruction, views: np.ndarray, logged: np.ndarray, urls: list[str]
) -> memoryview:
    """A line for each path: its visit's address and start, and its pages with spaces between."""
    parents = np.full(len(views), -1)
    parents[row_of_each(truth.parent_offsets)] = truth.parents
    leaves = np.setdiff1d(np.flatnonzero(logged), parents[logged])
    offsets, nodes = _walks_to(leaves, parents)
    paths = pa.ListArray.from_arrays(offsets, pa.array(urls).take(truth.pages[nodes]))
    firsts = views[truth.offsets[row_of_each(truth.offsets)[leaves]]]
    return joined_lines(
        *clients.address_halves(firsts["address"]),
        "\t",
        pa.array(firsts["at"], pa.timestamp("s")).cast(pa.string()),
        "Z\t",
        pc.binary_join(paths, " "),
    )


def _walks_to(leaves: np.ndarray, parents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The nodes from its root to each leaf, with their offsets. Climbs all paths at once."""
    paths, nodes = [np.arange(len(leaves))], [leaves]
    while len(nodes[-1]):
        above = parents[nodes[-1]]
        paths.append(paths[-1][above >= 0])
        nodes.append(above[above >= 0])
    path_of_node = np.concatenate(paths[::-1])
    order = np.argsort(path_of_node, kind="stable")
    return offsets_of(np.bincount(path_of_node)), np.concatenate(nodes[::-1])[order]
