"""Finds and reads the log files, and works out which of their lines are new."""
