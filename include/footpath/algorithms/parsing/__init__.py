"""Turns the bytes of a log into columns. Every format yields the same fields."""
