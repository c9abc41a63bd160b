import pytest

from footpath.ingest.load import ingest
from footpath.settings.file import load_site


@pytest.fixture
def logs(tmp_path, add_site):
    """The folder of a site named `site`."""
    add_site()
    return tmp_path / "site"


@pytest.fixture
def load(engine, query):
    """Ingests, checks that every line is accounted for, and returns the site's sorted URLs."""

    def run(name="site"):
        ingest(engine, load_site(name))
        assert not query(
            "SELECT FROM footpath.log_files WHERE lines_read <> stored + rejected + skipped"
        )
        urls = query("SELECT url FROM footpath.requests WHERE site = :name", name=name)
        counted = query(
            """SELECT coalesce(sum(requests), 0), coalesce(sum(rejected), 0),
                      (SELECT count(*) FROM footpath.rejected_lines WHERE site = :name)
               FROM traffic WHERE site_id = (SELECT id FROM sites WHERE name = :name)""",
            name=name,
        )[0]
        assert (counted[0], counted[1]) == (len(urls), counted[2])
        return sorted(url for (url,) in urls)

    return run
