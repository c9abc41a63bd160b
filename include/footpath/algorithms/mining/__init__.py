"""Frequent patterns, counted on reconstruction graphs. docs/patterns.md explains how."""
