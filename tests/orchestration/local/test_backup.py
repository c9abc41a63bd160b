import pytest

from tests.machine import Machine, write_logs


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    with Machine(folder) as machine:
        del machine.environment["FOOTPATH_KEY"]
        machine.write_sites(shop=write_logs(folder / "logs"))
        machine.run("run", "shop")
        machine.run("sql", "SELECT 1")  # Makes the reader's role, which a dump does not hold.
        machine.run("backup", folder / "backup.tar")
        yield machine, folder / "backup.tar"


def test_a_restored_home_has_the_same_views_and_key_and_goes_on(original, tmp_path):
    machine, backup = original
    assert backup.stat().st_mode & 0o077 == 0
    with Machine(tmp_path) as restored:
        del restored.environment["FOOTPATH_KEY"]
        cut = tmp_path / "cut.tar"
        cut.write_bytes(backup.read_bytes()[: backup.stat().st_size // 2])
        assert "not a whole file" in restored.run("restore", cut, fails=True)
        restored.run("restore", backup)
        assert restored.views() == machine.views()
        assert (restored.home / "key").read_text() == (machine.home / "key").read_text()
        assert (restored.home / "key").stat().st_mode & 0o077 == 0
        assert "180" in restored.run("sql", "SELECT count(*) FROM visits")
        assert "shop: ok" in restored.run("status")


def test_nothing_is_overwritten(original):
    machine, backup = original
    assert "exists already" in machine.run("backup", backup, fails=True)
    assert "not empty" in machine.run("restore", backup, fails=True)


def test_a_warehouse_of_the_users_own_is_refused(cli, tmp_path):
    assert "pg_dump" in cli("backup", tmp_path / "backup.tar", fails=True).output


@pytest.mark.slow
def test_airflows_history_and_secrets_come_along(tmp_path):
    with Machine(tmp_path / "old") as old, Machine(tmp_path / "new") as new:
        old.run("airflow", "variables", "set", "motto", "kept encrypted")
        old.run("backup", tmp_path / "backup.tar")
        new.run("restore", tmp_path / "backup.tar")
        assert "kept encrypted" in new.run("airflow", "variables", "get", "motto")
