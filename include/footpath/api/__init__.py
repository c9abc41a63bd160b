"""Footpath from Python, with results as pandas frames. docs/python.md has examples."""

from footpath.api.clicks import Clicks
from footpath.api.warehouse import SiteQueries, Warehouse
from footpath.errors import FootpathError

__all__ = ["Clicks", "FootpathError", "SiteQueries", "Warehouse"]
