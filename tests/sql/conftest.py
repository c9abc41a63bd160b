"""One warehouse with the made-up shop in it, read as the read-only role."""

import pytest

from footpath import pipeline
from footpath.api import Warehouse
from footpath.settings.site import Site
from footpath.warehouse.connection import connect
from footpath.warehouse.reader import reader_role
from tests.sql import shop as made_up


@pytest.fixture(scope="session")
def visits():
    return made_up.make_visits()


@pytest.fixture(scope="session")
def warehouse(new_database, tmp_path_factory, visits):
    folder = tmp_path_factory.mktemp("shop")
    log = folder / "access.log"
    log.write_text("\n".join([*made_up.log_lines(visits), ""]), "utf-8")
    engine = connect(new_database())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOOTPATH_HOME", str(folder))
        # A second site on the same log would double every count that leaked between sites.
        for name in ("shop", "twin"):
            site = Site(name=name, logs=str(log), **made_up.SETTINGS)
            last = None if name == "shop" else made_up.FIRST_DAY
            for stage in pipeline.STAGES[:4]:
                pipeline.run_stage(engine, site, stage, None, last)
    url = engine.url.set(username=reader_role(engine))
    engine.dispose()
    return Warehouse(url.render_as_string())


@pytest.fixture(scope="session")
def shop(warehouse):
    return warehouse.site("shop")
