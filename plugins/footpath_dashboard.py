"""Puts Footpath's dashboard into the Airflow UI."""

from footpath.dashboard.plugin import FootpathPlugin

__all__ = ["FootpathPlugin"]
