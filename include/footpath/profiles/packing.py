"""A link model as one value. Every day keeps its own, so it is compressed."""

import zlib

from footpath.algorithms.suggestions.model import LinkModel
from footpath.algorithms.suggestions.paper import Clusters
from footpath.algorithms.suggestions.rules import Rules
from footpath.warehouse.arrays import pack, unpack


def packed(model: LinkModel) -> bytes:
    arrays = {
        "allowed": model.allowed,
        "popular": model.popular,
        **{f"rules.{name}": array for name, array in vars(model.rules).items()},
        **{f"clusters.{name}": array for name, array in vars(model.clusters).items()},
    }
    return zlib.compress(pack(arrays), level=3)


def unpacked(value: memoryview) -> LinkModel:
    arrays = unpack(zlib.decompress(value))
    rules, clusters = (
        {name.removeprefix(part): arrays[name] for name in arrays if name.startswith(part)}
        for part in ("rules.", "clusters.")
    )
    return LinkModel(arrays["allowed"], arrays["popular"], Rules(**rules), Clusters(**clusters))
