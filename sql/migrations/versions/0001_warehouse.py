"""The tables of the warehouse."""

from pathlib import Path

from alembic import op

from footpath.warehouse.migrate import run_scripts

revision = "0001"
down_revision = None


def upgrade() -> None:
    run_scripts(op.get_bind(), (Path(__file__).parents[1] / revision).glob("*.sql"))
