"""Turns lines into requests, the same way for every format."""
