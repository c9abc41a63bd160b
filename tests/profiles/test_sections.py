import numpy as np
import pytest

from footpath.algorithms.ragged import Ragged
from footpath.algorithms.simulator import Behaviour, simulate, topology
from footpath.profiles.finding import find_profiles, profiled
from footpath.profiles.sections import generalise, telling_sections
from footpath.settings.profiles import Profiles
from footpath.simulation.website import Website


@pytest.mark.parametrize(
    ("url", "alpha", "min_segments", "section"),
    [
        ("/a/b/c/d/e/f/g/h", 0, 3, "/a/b/c/d/e/f/g/h"),
        ("/a/b/c/d/e/f/g/h", 0.25, 3, "/a/b/c/d/e/f"),
        ("/a/b/c/d/e/f/g/h", 0.5, 3, "/a/b/c/d"),
        ("/a/b/c/d/e/f/g/h/i/j", 0.7, 1, "/a/b/c"),
        ("/a/b/c/d", 0.5, 3, "/a/b/c"),
        ("/a/b", 0.5, 3, "/a/b"),
        ("/shop/", 0.5, 1, "/shop"),
        ("/shop?id=a/b", 0.5, 1, "/shop"),
        ("/", 1, 1, "/"),
    ],
)
def test_generalisation(url, alpha, min_segments, section):
    assert generalise(url, alpha, min_segments) == section


def test_a_section_that_nearly_every_visit_has_is_opened_up():
    urls = ["/wiki/a", "/wiki/b", "/blog/a", "/blog/b"]
    found = telling_sections(urls, Ragged.of([[0, 1]] * 9 + [[2, 3]]), 0.5)
    assert found.names == ["/blog", "/wiki/a", "/wiki/b"]


@pytest.mark.parametrize(("sections", "favourites"), [(1, 0), (1, 1.5), (6, 1.5)])
def test_nine_in_ten_visits_keep_their_profile_overnight(sections, favourites):
    site = topology(300, sections=sections, favourites=favourites, seed=7)
    urls = Website.of_topology(site, "example.com").urls
    visits, _ = simulate(site, 10 * 300, Behaviour(interest=4), seed=7)
    days = np.arange(len(visits)) // 300

    def profiles(last_day):
        window, _ = profiled(visits.take(days <= last_day))
        found = find_profiles(window, [urls[page - 1] for page in window.page_ids], Profiles())
        assert len(found.sections) > 2
        names = np.array([*found.sections, ""])[found.of_visits]
        return dict(zip(window.visit_ids, names, strict=True))

    models = [profiles(day) for day in range(5, 10)]
    kept = [
        models[day][visit] == models[day + 1][visit] for day in range(4) for visit in models[day]
    ]
    assert np.mean(kept) >= 0.9
