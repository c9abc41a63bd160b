"""Alembic's entry point. `footpath.warehouse.migrate` hands it an open transaction."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"], version_table_schema="footpath_data"
)
context.run_migrations()
