"""After each fault, one more run must give the views of a run that nothing disturbed."""

import pytest

from tests.machine import Machine, views_of_plain_run, write_logs


@pytest.fixture(scope="session")
def entry(tmp_path_factory):
    return write_logs(tmp_path_factory.mktemp("logs"), visits=400)


@pytest.fixture(scope="session")
def undisturbed(tmp_path_factory, entry):
    return views_of_plain_run(tmp_path_factory.mktemp("undisturbed"), entry)


@pytest.fixture
def machine(tmp_path, entry):
    with Machine(tmp_path) as machine:
        machine.write_sites(shop=entry)
        yield machine
    assert not machine.processes()
