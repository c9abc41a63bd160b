"""Removes data on purpose: by age, by client, or a whole site. Each is a dry run unless told."""
