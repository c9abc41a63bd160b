from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from footpath.algorithms.scoring import score, wilson
from footpath.algorithms.simulator import simulate, topology
from footpath.algorithms.trials import against_referrers, against_simulation
from footpath.algorithms.visits import NO_REFERRER, Visits


def test_accuracy_is_the_geometric_mean_of_precision_and_recall():
    found = score(true={"a", "b", "c", "d"}, found={"a"})
    assert (found.precision, found.recall, found.accuracy) == (1, 0.25, 0.5)
    assert score({"a"}, set()).accuracy == 0


def test_the_interval_is_wilsons():
    assert wilson(7, 30) == pytest.approx(binomtest(7, 30).proportion_ci(method="wilson"), abs=1e-4)


def test_nothing_of_the_scored_visits_referrers_reaches_the_methods():
    # Every visit takes a link of its own, so the graph shows which visits it was made from.
    pages = [[number, number + 1] for number in range(0, 400, 2)]
    visits = Visits.of(pages, referrers=[[NO_REFERRER, first] for first, _ in pages])
    trial = against_referrers(visits, visits, None)
    assert sum(len(fold.scored) for fold in trial.folds) == len(trial.truth) == len(visits)
    for fold in trial.folds:
        assert set(fold.links[0]) == set(fold.training.pages[::2])
        assert not set(fold.links[0]) & set(fold.scored.pages)
        assert set(fold.scored.referrers) == set(fold.training.referrers) == {NO_REFERRER}


def test_visits_whose_browser_sends_no_referrer_are_not_scored():
    visits, _ = simulate(topology(), 300)
    silent = np.repeat(np.arange(300) < 150, visits.lengths)
    visits = replace(visits, referrers=np.where(silent, NO_REFERRER, visits.referrers))
    scored = against_referrers(visits, visits, None).folds[0].scored
    assert set() < set(scored.visit_ids) <= set(visits.visit_ids[150:])


def test_the_simulation_is_like_the_site_and_keeps_inferred_links_from_the_methods():
    visits = simulate(topology(), 2000)[0].without_referrers()
    [fold] = against_simulation(visits, visits, None).folds
    moved = visits.lengths[visits.lengths > 1]
    assert fold.links is None
    assert len(fold.scored) == pytest.approx(len(moved), rel=0.15)
    assert fold.scored.lengths.mean() == pytest.approx(moved.mean(), rel=0.3)


def test_links_between_pages_that_nobody_saw_allow_no_simulation():
    visits = Visits.of([[1, 2]] * 100)
    assert against_simulation(visits, visits, (np.array([77]), np.array([78]))) is None


def test_identical_visits_all_fall_in_one_half_and_leave_nothing_to_learn_from():
    pages = [[number, number + 1] for number in range(0, 24, 2)] * 5
    visits = Visits.of(pages, referrers=[[NO_REFERRER, first] for first, _ in pages])
    visits = replace(visits, draws=np.zeros(len(visits), np.int64))
    scores = against_referrers(visits, visits, None).scores()
    assert (scores["duration"].accuracy, scores["smart-sra"].accuracy) == (1, 0)
