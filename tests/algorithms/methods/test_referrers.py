from dataclasses import replace
from typing import get_args

import numpy as np
import pytest

from footpath.algorithms.hashing import text_ids
from footpath.algorithms.methods import METHODS, fit, reconstruct, referrers_usable
from footpath.algorithms.simulator import simulate, topology
from footpath.algorithms.visits import EXTERNAL, NO_REFERRER, Visits
from footpath.settings.sessions import Sessions
from tests.algorithms.methods.plain import paths_of

HOME = text_ids(["/"])[0]


def with_home(visits):
    """The same visits, the first page being "/"."""
    return replace(visits, page_ids=HOME + np.arange(len(visits.page_ids)))


@pytest.mark.parametrize("method", ["referrer", "learned"])
@pytest.mark.parametrize(
    ("pages", "referrers", "expected"),
    [
        ([0, 1, 2], [EXTERNAL, 0, 0], {(0, 1), (0, 2)}),
        ([0, 1, 2], [EXTERNAL, 0, NO_REFERRER], {(0, 1), (2,)}),
        ([0, 1, 2, 1, 3], [EXTERNAL, 0, EXTERNAL, 2, 1], {(0, 1), (2, 1, 3)}),
        ([0, 1, 1, 2], [EXTERNAL, 0, 1, 1], {(0, 1), (0, 1, 2)}),
        ([1, 2], [0, 0], {(0, 1), (0, 2)}),
    ],
    ids=["branch", "typed", "latest view", "from itself", "cached landing page"],
)
def test_referrers_are_followed_however_long_the_stay(method, pages, referrers, expected):
    visits = Visits.of([pages], [[1500 * n for n in range(len(pages))]], [referrers])
    assert paths_of(reconstruct(fit(method, visits), visits)) == [expected]


@pytest.mark.parametrize("method", ["referrer", "learned"])
def test_a_referrer_holds_beyond_the_reach_of_guesses(method):
    visits = Visits.of([range(300)], referrers=[[EXTERNAL] + [0] * 299])
    assert reconstruct(fit(method, visits), visits).parents.tolist() == [0] * 299


def test_a_cached_page_is_restored_once_in_each_visit_that_names_it():
    visits = Visits.of([[0, 2, 3], [1, 2], [2]], referrers=[[EXTERNAL, 1, 1], [EXTERNAL, 1], [1]])
    graph = reconstruct(fit("referrer", visits), visits)
    assert graph.pages.tolist() == [0, 1, 2, 3, 1, 2, 1, 2]
    assert np.flatnonzero(graph.inferred).tolist() == [1, 6]
    assert graph.offsets.tolist() == [0, 4, 6, 8]


def test_auto_follows_referrers_only_if_most_visits_have_them():
    visits, _ = simulate(topology(50), 300)
    few = np.where(np.arange(len(visits.pages)) < visits.offsets[60], visits.referrers, NO_REFERRER)
    assert fit("auto", visits).method == "referrer"
    assert fit("auto", replace(visits, referrers=few.astype(np.int32))).method == "learned"
    assert fit("auto", visits.without_referrers()).method == "learned"


@pytest.mark.parametrize("method", METHODS)
def test_origin_only_referrers_are_no_evidence(method):
    visits = with_home(simulate(topology(50), 300)[0])
    assert referrers_usable(visits)
    misleading = replace(visits, referrers=np.minimum(visits.referrers, 0))
    assert not referrers_usable(misleading)
    blind = visits.without_referrers()
    found, expected = (paths_of(reconstruct(fit(method, v), v)) for v in (misleading, blind))
    assert found == expected


def test_a_few_pages_opened_from_the_home_page_are_believed():
    assert referrers_usable(with_home(Visits.of([[0, 1, 2, 3]], referrers=[[EXTERNAL, 0, 0, 0]])))


def test_a_home_page_that_a_cdn_serves_is_believed():
    assert referrers_usable(with_home(Visits.of([[1, 2]] * 50, referrers=[[0, 1]] * 50)))


def test_the_setting_offers_every_method():
    assert get_args(Sessions.model_fields["method"].annotation) == METHODS
    with pytest.raises(ValueError, match="Choose one of: auto"):
        fit("smart_sra", Visits.of([]))
