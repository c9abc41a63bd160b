"""The methods that reconstruct paths from visits. docs/reconstruction.md explains them."""

from footpath.algorithms.methods.choice import (
    BLIND_METHODS,
    METHODS,
    REFERRER_METHODS,
    Model,
    fit,
    reconstruct,
)
from footpath.algorithms.methods.links import Links, infer_links
from footpath.algorithms.methods.referrers import referrer_coverage, referrers_usable

__all__ = [
    "BLIND_METHODS",
    "METHODS",
    "REFERRER_METHODS",
    "Links",
    "Model",
    "fit",
    "infer_links",
    "reconstruct",
    "referrer_coverage",
    "referrers_usable",
]
