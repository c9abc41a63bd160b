import secrets
import socket

import psycopg2
import pytest
from sqlalchemy import make_url

from footpath.warehouse.embedded import server

WRITES = [
    "DELETE FROM footpath_data.sites",
    "COMMIT; DELETE FROM footpath_data.sites; COMMIT",
    "SELECT 1; SET TRANSACTION READ WRITE; DELETE FROM footpath_data.sites",
    "WITH gone AS (DELETE FROM footpath_data.sites RETURNING 1) SELECT * FROM gone",
    "EXPLAIN ANALYZE DELETE FROM footpath_data.sites",
    "SELECT footpath_data.wipe()",
    "SELECT set_config('transaction_read_only', 'off', true), footpath_data.wipe()",
    "DO $$ BEGIN COMMIT; DELETE FROM footpath_data.sites; COMMIT; END $$",
    "DROP VIEW footpath.patterns CASCADE",
    "SELECT 1 AS x INTO footpath.copy",
]


@pytest.fixture
def plain_owner(home, new_database, monkeypatch, query):
    """The warehouse belongs to a user who is no superuser and may create no role."""
    url, name = make_url(new_database(empty=True)), f"owner_{secrets.token_hex(4)}"
    query(f"CREATE ROLE {name} LOGIN; GRANT CREATE ON DATABASE {url.database} TO {name}")
    monkeypatch.setenv("FOOTPATH_DATABASE_URL", url.set(username=name).render_as_string())
    return url


def run_as(url, sql):
    connection = psycopg2.connect(url)
    try:
        connection.autocommit = True
        cursor = connection.cursor()
        cursor.execute(sql)
        return cursor.fetchall() if cursor.description else None
    finally:
        connection.close()


def test_nothing_is_written_even_by_the_tables_owner(cli, plain_owner):
    cli("sql", "SELECT 1")
    run_as(
        plain_owner.set(drivername="postgresql").render_as_string(),
        """INSERT INTO footpath_data.sites (name, timezone, settings) VALUES ('a', 'UTC', '{}');
        CREATE FUNCTION footpath_data.wipe() RETURNS void AS 'DELETE FROM footpath_data.sites'
        LANGUAGE sql""",
    )
    for write in WRITES:
        assert "read-only" in cli("sql", write, fails=True).output, write
    assert cli("sql", "--csv", "SELECT site FROM site_overview;").output == "site\na\n"


def test_an_owner_who_may_not_create_the_reader_is_told_what_to_ask_for(cli, plain_owner, query):
    role = f"footpath_reader_{plain_owner.database}"
    assert f"CREATE ROLE {role} LOGIN" in cli("db-url", fails=True).output
    query(f"CREATE ROLE {role} LOGIN")
    assert run_as(cli("db-url").output.strip(), "SELECT count(*) FROM footpath.patterns") == [(0,)]


def test_answers_are_printed_as_postgres_spells_them(cli):
    sql = "SELECT '=1' AS a, ARRAY['/a', '/b'] AS b, true AS c, -0.5 AS d, NULL AS e, '5%' AS f"
    assert cli("sql", "--csv", sql).output == 'a,b,c,d,e,f\n\'=1,"{/a,/b}",t,-0.5,,5%\n'
    assert cli("sql", "--csv", "SELECT site FROM patterns").output == "site\n"
    table = cli("sql", "-", input="\ufeffSELECT E'\\x1b[2J' AS url, 7 AS visits -- why").output
    assert table.splitlines() == ["url      visits", "-------  ------", "\\x1b[2J       7"]
    assert len(cli("sql", "SELECT generate_series(1, 25000)").output.splitlines()) == 25_002
    assert "footpath.reference" in cli("sql", "SELECT * FROM paterns", fails=True).output


def test_the_embedded_postgres_opens_a_port_only_when_asked(cli, home, monkeypatch):
    monkeypatch.delenv("FOOTPATH_DATABASE_URL")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    try:
        assert "permission denied" in cli("sql", "TABLE footpath_data.sites", fails=True).output
        assert run_as(cli("db-url").output.strip(), "SHOW listen_addresses") == [("",)]

        url = cli("db-url", "--port", port).output.strip()
        assert url == cli("db-url").output.strip()
        assert run_as(url, "SELECT count(*) FROM patterns") == [(0,)]
        with pytest.raises(psycopg2.errors.InsufficientPrivilege):
            run_as(url, "TABLE footpath_data.sites")
        with pytest.raises(psycopg2.OperationalError, match="password"):
            run_as(url.replace(make_url(url).password, "wrong"), "SELECT 1")

        assert run_as(cli("db-url", "--close-port").output.strip(), "SHOW listen_addresses") == [
            ("",)
        ]
    finally:
        server.stop(home)
