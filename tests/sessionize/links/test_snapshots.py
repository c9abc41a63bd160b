import os
from datetime import date
from types import SimpleNamespace

import pytest

from footpath.algorithms.hashing import text_ids
from footpath.errors import FootpathError
from footpath.results.ledger import Ledger
from footpath.sessionize.links.snapshots import links_for, sync
from footpath.warehouse.sites import register


@pytest.fixture
def site(add_site, tmp_path):
    return add_site(links=str(tmp_path / "links.txt"))


@pytest.fixture
def save(site, engine, tmp_path):
    def links_file(text, day):
        (tmp_path / "links.txt").write_text(text)
        os.utime(site.links, (0, site.moment(date(2026, 3, day), 12)))
        sync(engine, site)

    return links_file


def links_on(engine, site, day):
    site_id = register(engine, site)
    with engine.connect() as db:
        snapshot = Ledger(db, site, site_id).link_snapshot(date(2026, 3, day))
        found = links_for(
            SimpleNamespace(db=db, site=site, site_id=site_id, link_snapshot=snapshot)
        )
    return found and [*found[1], *found[2]]


def ids(*pages):
    return text_ids(pages).tolist()


def test_a_day_uses_the_graph_of_its_time_and_the_earliest_serves_before(engine, site, save, cli):
    save("/a /b", day=10)
    save("/a /c", day=20)
    assert [links_on(engine, site, day) for day in (1, 19, 20, 25)] == [
        *[ids("/a", "/b")] * 2,
        *[ids("/a", "/c")] * 2,
    ]
    cli("site", "drop-links", "site", "2026-03-10")
    assert links_on(engine, site, 1) == ids("/a", "/c")


def test_the_same_links_saved_again_are_no_new_snapshot(save, query):
    save("/a /b\n/b /c", day=10)
    save("from,to\n/b,/c\n/a,/b?token=1", day=20)
    assert query("SELECT day, links FROM footpath.link_snapshots") == [(date(2026, 3, 10), 2)]


def test_an_older_file_put_back_comes_into_force(engine, site, save):
    save("/a /b", day=10)
    save("/a /c", day=5)
    assert links_on(engine, site, 25) == ids("/a", "/c")


def test_a_bad_file_leaves_the_snapshot_as_it_was(engine, site, save):
    with pytest.raises(FootpathError, match="Cannot open the links file"):
        sync(engine, site)
    save("/a /b", day=10)
    with pytest.raises(FootpathError, match="line 2"):
        save("/a /c\n/d", day=10)
    assert links_on(engine, site, 10) == ids("/a", "/b")


def test_pages_are_named_by_todays_rules(engine, site, save, add_site):
    save("/ /item/7", day=10)
    renamed = add_site(links=site.links, pages={"rewrite": {"/item/:id": "/item/:id"}})
    assert links_on(engine, renamed, 10) == ids("/", "/item/:id")


def test_a_site_that_no_longer_names_a_file_does_not_use_it(engine, save, add_site):
    save("/a /b", day=10)
    assert links_on(engine, add_site(), 10) is None
