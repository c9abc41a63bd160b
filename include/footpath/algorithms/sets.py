"""Sets of integer ids. numpy's `unique` and `isin` are ten times slower on large, spread ones."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def distinct(ids: np.ndarray) -> np.ndarray:
    """Each once, sorted."""
    ids = np.sort(ids)
    return np.r_[ids[:1], ids[1:][ids[1:] != ids[:-1]]]


def places_in(known: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each wanted id first lies among the known ones; -1 if it is not there."""
    wanted, known = (pa.array(np.asarray(ids, np.int64)) for ids in (wanted, known))
    return np.array(pc.index_in(wanted, known).fill_null(-1), np.int64)
