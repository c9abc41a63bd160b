"""Writes requests, and the account of every line, to the warehouse."""
