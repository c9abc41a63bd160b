import numpy as np
import pytest

from benchmarks.accuracy.profile_ids import kept_overnight
from footpath.algorithms.ragged import Ragged
from footpath.profiles.sections import generalise, telling_sections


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
    assert np.mean(kept_overnight(sections, favourites, 300, range(7, 10), seed=7)) >= 0.9
