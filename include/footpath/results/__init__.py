"""Tracks what each step made of each day, and refreshes what is stale."""
