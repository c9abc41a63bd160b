"""The entry point of the containers in docker-compose.yaml.

`secrets` makes the password of Postgres, `prepare` makes the other secrets and both databases, and
anything else is a command to run with them.
"""

import os
import secrets
import sys
from pathlib import Path

from sqlalchemy import URL, make_url

from footpath.errors import FootpathError
from footpath.home import Home
from footpath.orchestration.local.instance import DATABASE, Instance, write_private
from footpath.warehouse.connection import connect, database_url


class ContainerInstance(Instance):
    """A home's Airflow, with Postgres and the API server on other hosts."""

    @property
    def url(self) -> str:
        return os.environ["FOOTPATH_AIRFLOW_URL"]

    def database_url(self) -> URL:
        return database_url().set(database=DATABASE)

    def start_postgres(self) -> None:
        """Compose has started it."""


def main(arguments: list[str]) -> None:
    os.umask(0o077)
    password_file = Path(os.environ["FOOTPATH_POSTGRES_PASSWORD_FILE"])
    if arguments == ["secrets"]:
        if not password_file.exists():
            write_private(password_file, secrets.token_hex(32))
        return
    url = make_url(os.environ["FOOTPATH_DATABASE_URL"]).set(password=password_file.read_text())
    os.environ["FOOTPATH_DATABASE_URL"] = url.render_as_string(hide_password=False)
    instance = ContainerInstance(Home.locate())
    if arguments == ["prepare"]:
        with instance.exclusively():
            instance.prepare()
        connect().dispose()
    else:
        os.execvpe(arguments[0], arguments, instance.environment())


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except FootpathError as error:
        sys.exit(str(error))
