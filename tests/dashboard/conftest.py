"""One analysed warehouse serves all of the dashboard's tests."""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from footpath import pipeline
from footpath.settings import editing
from footpath.settings.file import load_site
from footpath.warehouse.connection import connect
from tests.dashboard.shop import DAYS, HOST, log_lines
from tests.logs import NOON

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def warehouse(tmp_path_factory, new_database):
    """`shop` has been analysed; `fresh` has no logs yet."""
    home = tmp_path_factory.mktemp("dashboard")
    (home / "access.log").write_text("".join(f"{line}\n" for line in log_lines()))
    shop = {
        "logs": str(home / "access.log"),
        "hosts": [HOST],
        "insights": {
            "funnels": {"buy": ["/", "/pricing", "/signup"], "read": ["/", "/docs/*"]},
            "filters": {"pricing": {"through": "/pricing"}},
        },
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FOOTPATH_HOME", str(home))
        patch.setenv("FOOTPATH_DATABASE_URL", new_database())
        editing.add_site("shop", shop)
        editing.add_site("fresh", {"logs": str(home / "none" / "*")})
        engine = connect()
        pipeline.run(engine, load_site("shop"), None, None)
        last_day = NOON.date() + timedelta(DAYS - 1)
        yield SimpleNamespace(home=home, engine=engine, last_day=last_day)
        engine.dispose()


@pytest.fixture
def page(context):
    """A tab. The test fails if it logs an error, opens a dialog or asks another host."""
    page = context.new_page()
    page.faults = faults = []

    def note_outside(request):
        if not request.url.startswith(("http://127.0.0.1:", "file:", "data:", "blob:")):
            faults.append(request.url)

    page.on("console", lambda said: said.type == "error" and faults.append(said.text))
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("request", note_outside)
    yield page
    page.close()
    context.clear_cookies()
    assert faults == []
