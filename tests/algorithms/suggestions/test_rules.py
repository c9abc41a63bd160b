from collections import Counter, defaultdict

import numpy as np
import pytest
from hypothesis import given

from footpath.algorithms.ragged import Ragged
from footpath.algorithms.suggestions import rules
from footpath.algorithms.suggestions.measures import beginnings, measure
from footpath.algorithms.suggestions.rules import Rules
from tests.algorithms.clustering.plain import visit_lists

PROFILES = np.array([-1, 0, 0, 1, -1, -1], np.int16)
ALL = np.ones(6, bool)


def suggest(visits, seen, allowed=ALL, limit=6):
    model = Rules.fit(Ragged.of(visits), PROFILES, allowed)
    links, scores = model.suggest(Ragged.of([seen]), allowed, limit)
    return dict(zip(links.values.tolist(), scores.values, strict=True))


def contexts(seen):
    views, leader = Counter(), -1
    for profile in PROFILES[seen][PROFILES[seen] >= 0]:
        views[profile] += 1
        leader = profile if views[profile] > views[leader] else leader
    return list(enumerate([*(tuple(seen[-length:]) for length in (1, 2, 3)), leader, None]))


def plain_scores(visits, seen):
    cases = defaultdict(list)
    for visit in visits:
        for cut in range(1, len(visit)):
            for context in contexts(visit[:cut]):
                cases[context].append((visit[:cut], visit[cut:]))
    active = [(context, rules.WEIGHTS[context[0]]) for context in contexts(seen)]
    earlier = enumerate(seen[::-1][1 : rules.MEMORY], 1)
    active += [((rules.PAGE, (page,)), rules.FADING**age) for age, page in earlier]
    active = [(cases[key], w) for key, w in active if len(cases[key]) >= rules.FEWEST_USES[key[0]]]

    def chance(page, uses):
        unseen = [(before, rest) for before, rest in uses if page not in before]
        rests = [(rest, int(rules.FIRST_USE / len(before) ** 0.5)) for before, rest in unseen]
        opened = sum(w * (1 - r.index(page) / rules.NEXT_VIEW) for r, w in rests if page in r)
        return opened / (sum(weight for _, weight in rests) + rules.DOUBT)

    sums = {page: sum(w * chance(page, uses) for uses, w in active) for page in range(6)}
    total = sum(weight for _, weight in active)
    return {page: score / total for page, score in sums.items() if score and page not in seen}


@given(visit_lists(6, 7, 12), visit_lists(6, 10, 1))
def test_scores_equal_plain_counting(visits, seen):
    visits = visits + visits[:3] * 10
    for beginning in (seen[0], visits[0][:3]):
        found = suggest(visits, beginning)
        assert found == pytest.approx(plain_scores(visits, beginning), abs=1 / rules.CERTAIN)
        assert list(found.values()) == sorted(found.values(), reverse=True)


def test_the_path_decides_where_the_last_page_cannot():
    visits = [[1, 0, 4]] * 20 + [[2, 0, 5]] * 60
    assert list(suggest(visits, [1, 0], limit=1)) == [4]
    assert list(suggest(visits, [2, 0], limit=1)) == [5]


def test_a_visit_not_yet_begun_gets_entry_pages_first():
    assert list(suggest([[3, 0]] * 5 + [[1, 0]] * 9, [])) == [1, 3, 0]


def test_forbidden_pages_are_never_suggested():
    allowed = np.array([False, True, True, False, True, True])
    assert set(suggest([[3, 1, 0, 2]] * 20, [], allowed)) == {1, 2}


def test_measures_on_a_worked_example():
    visits = Ragged.of([[1, 2, 1, 3, 4, 5], [6, 7, 8, 9, 9, 9]])
    seen = beginnings(visits, 25)
    assert seen.tolist() == [[1, 2], [6, 7]]
    assert measure(visits, seen, Ragged.of([[1, 2, 3, 9], [9]])) == {
        "precision": 3 / 5,
        "precision_upper": 4 / 5,
        "recall": 4 / 9,
        "new_links_opened": 2 / 2,
    }
