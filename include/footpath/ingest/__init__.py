"""Loads what is new in a site's log files, each line once."""
