from datetime import date

from footpath.sessionize.links.file import read_links
from footpath.settings.file import parse_site
from footpath.simulation.demo import write_demo_sites


def test_the_demo_sites_are_valid_entries_and_the_shops_goals_are_reached(tmp_path):
    entries = write_demo_sites(tmp_path, date(2026, 3, 15))
    shop, docs, blog = (parse_site(entry["name"], entry, tmp_path) for entry in entries)
    assert len({shop.timezone, docs.timezone, blog.timezone}) == 3
    assert "/tutorial/install" in read_links(docs.links, docs).urls
    last_log = (tmp_path / "shop" / "access-2026-03-15.log").read_text()
    assert [f'"GET {goal.url} ' in last_log for goal in shop.goals.values()] == [True, True]
