"""The log formats: which scan reads a line, and what its fields are called."""
