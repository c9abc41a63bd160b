"""The role that sees the `footpath` schema and nothing else, and how analysts log in as it."""

import hmac

from psycopg2.errors import InsufficientPrivilege
from psycopg2.extensions import encrypt_password
from sqlalchemy import URL, Connection, Engine, text
from sqlalchemy.exc import ProgrammingError

from footpath.errors import FootpathError


def reader_role(engine: Engine) -> str:
    """The role's name. It is created, and given its rights, on first use."""
    with engine.begin() as db:
        try:
            return db.execute(text("SELECT footpath_data.admit_reader()")).scalar_one()
        except ProgrammingError as error:
            if not isinstance(error.orig, InsufficientPrivilege):
                raise
            raise FootpathError(error.orig.diag.message_primary) from None


def reader_login(engine: Engine, key: bytes) -> URL:
    """The engine's address with the reader's name and password, which follows from the key."""
    role = reader_role(engine)
    password = hmac.new(key, role.encode(), "sha256").hexdigest()[:32]
    with engine.begin() as db:
        try:
            _set_password(db, role, password)
        except ProgrammingError as error:
            if not isinstance(error.orig, InsufficientPrivilege):
                raise
            # An administrator made the role, and chose how it logs in.
            return _address(engine.url, role, None)
    return _address(engine.url, role, password)


def _set_password(db: Connection, role: str, password: str) -> None:
    # Hashed here, so that the password cannot reach the server's log.
    hashed = encrypt_password(password, role, db.connection.driver_connection, "scram-sha-256")
    quoted = db.dialect.identifier_preparer.quote_identifier(role)
    db.exec_driver_sql(f"ALTER ROLE {quoted} LOGIN PASSWORD %s", (hashed,))


def _address(owner: URL, role: str, password: str | None) -> URL:
    """Only what locates the server is taken over: other options may hold the owner's secrets."""
    shared = {"host", "port", "dbname", "sslmode", "sslrootcert"} & set(owner.query)
    options = {name: owner.query[name] for name in shared}
    return URL.create("postgresql", role, password, owner.host, owner.port, owner.database, options)
