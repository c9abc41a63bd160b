"""The Postgres server that lives in a home, for users who bring none."""
