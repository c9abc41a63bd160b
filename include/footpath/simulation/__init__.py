"""Simulated sites as a user would hold them: log files and a links file, with the true paths."""
