from collections import Counter

import numpy as np
from hypothesis import given

from footpath.algorithms.insights import flows
from footpath.algorithms.insights.marks import BACK, ENTRY, EXIT
from footpath.algorithms.reconstruction import Reconstruction
from tests.algorithms.insights import plain


def runs_of(*graphs):
    return {
        tuple(run): count
        for runs, visits in flows.count_flows(lambda: graphs).runs
        for run, count in zip(runs.tolist(), visits, strict=True)
        if run not in ([ENTRY], [BACK], [EXIT])
    }


def plain_runs(visits):
    counts = Counter()
    for visit in visits:
        likeliest = {}
        for run, weight in plain.walks(visit):
            likeliest[run] = max(weight, likeliest.get(run, 0))
        counts.update({run: weight for run, weight in likeliest.items() if len(run) <= 4})
    return +counts


@given(plain.visits(0.5, 1))
def test_runs_equal_a_plain_count_however_visits_are_sliced(visits):
    assert runs_of(plain.graph_of(visits)) == plain_runs(visits)
    assert runs_of(plain.graph_of(visits[2:]), plain.graph_of(visits[:2])) == plain_runs(visits)


def test_a_large_day_keeps_all_pairs_and_its_commonest_runs_exactly(monkeypatch):
    paths = np.random.default_rng(0).geometric(0.4, (400, 1, 5)).tolist()
    graph = Reconstruction.of_paths(paths)
    whole = runs_of(graph)
    monkeypatch.setattr(flows, "MOST_BUSY_PAIRS", 30)
    monkeypatch.setattr(flows, "MOST_LONGER_RUNS", 50)
    kept = runs_of(graph)
    monkeypatch.setattr(flows, "VIEWS_AT_ONCE", 300)
    assert runs_of(graph) == kept
    longer = [count for run, count in kept.items() if len(run) > 2]
    assert 0 < len(longer) <= 50
    assert kept == {run: n for run, n in whole.items() if len(run) <= 2 or n >= min(longer)}


def test_a_back_out_is_a_hidden_or_logged_step_back_and_never_an_exit():
    hidden = [(0, {}), (1, {0: 1}), (2, {0: 0.5})]
    logged = [(0, {}), (3, {0: 1}), (0, {1: 1})]
    entered_afresh = [(0, {}), (2, {0: 1}), (3, {})]
    found = flows.count_flows(lambda: [plain.graph_of([hidden, logged, entered_afresh])])
    assert found.busy_pages.runs.ravel().tolist() == [0, 1, 2, 3]
    assert found.back_outs.tolist() == [0, 0.5, 0, 1]


def test_a_visit_with_astronomically_many_walks_is_counted():
    layer = 60
    visit = [
        (
            view // layer % 4,
            dict.fromkeys(range(max(view // layer - 1, 0) * layer, view // layer * layer), 1),
        )
        for view in range(8 * layer)
    ]
    assert runs_of(plain.graph_of([visit]))[1, 2, 3, 0] == 1
