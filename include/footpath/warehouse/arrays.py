"""Named numpy arrays as one value. Small ones load 10 times faster from this than from .npz."""

import json
import math
from collections.abc import Mapping

import numpy as np

ALIGNMENT = 8


def pack(arrays: Mapping[str, np.ndarray]) -> bytes:
    """The length of a JSON header, the header, then each array's bytes, all aligned."""
    arrays = {name: np.asarray(array) for name, array in arrays.items()}
    if any(array.dtype.hasobject for array in arrays.values()):
        raise TypeError("Arrays of Python objects cannot be stored")
    header = json.dumps([(name, array.dtype.str, array.shape) for name, array in arrays.items()])
    pieces = [len(header).to_bytes(ALIGNMENT), header.encode()]
    pieces += [array.tobytes() for array in arrays.values()]
    return b"".join(part for piece in pieces for part in (piece, bytes(-len(piece) % ALIGNMENT)))


def unpack(packed: memoryview | bytes) -> dict[str, np.ndarray]:
    # A writable copy: numba would compile every kernel again for read-only arrays.
    data = bytearray(packed)
    place = ALIGNMENT + int.from_bytes(data[:ALIGNMENT])
    arrays = {}
    for name, dtype, shape in json.loads(data[ALIGNMENT:place]):
        place += -place % ALIGNMENT
        arrays[name] = np.frombuffer(data, dtype, math.prod(shape), place).reshape(shape)
        place += arrays[name].nbytes
    return arrays
