"""The warehouse: Postgres, and how arrays get in and out of it."""
