"""Each fast algorithm against a plain twin."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.cutting.clicks import first_hops, in_bursts
from footpath.algorithms.cutting.codes import encode, seen_before
from footpath.algorithms.cutting.order import by_visitor


def tuples(*highs, size=60):
    return st.lists(st.tuples(*(st.integers(0, high) for high in highs)), max_size=size)


def columns(rows, width):
    return np.ascontiguousarray(np.array(rows, np.int64).reshape(-1, width).T)


@given(st.lists(st.sampled_from([0, 1, -1, 2**63 - 1, -(2**63), 1 << 52, 2 << 52])))
def test_codes_number_ids_as_they_appear(ids):
    distinct, codes = encode(np.array(ids, np.int64))
    assert distinct.tolist() == list(dict.fromkeys(ids))
    assert distinct[codes].tolist() == ids


def test_codes_survive_the_table_growing():
    ids = np.random.default_rng(1).integers(-20_000, 20_000, 100_000)
    distinct, codes = encode(ids)
    assert distinct.tolist() == list(dict.fromkeys(ids.tolist()))
    assert np.array_equal(distinct[codes], ids)


@given(tuples(2, 5, size=200), st.randoms())
def test_order_is_by_visitor_time_and_position(rows, random):
    positions = random.sample(range(-len(rows), len(rows)), len(rows))
    chosen = [row for row in range(len(rows)) if row % 7]
    order = by_visitor(np.array(chosen, np.int64), *columns(rows, 2), np.array(positions, np.int64))
    assert order.tolist() == sorted(chosen, key=lambda row: (*rows[row], positions[row]))


@given(tuples(2, 4, 4))
def test_seen_before_looks_at_earlier_rows_of_the_group(rows):
    rows = sorted(((group, a - 1, b - 1) for group, a, b in rows), key=lambda row: row[0])
    plain = [
        asked >= 0 and any(other[:2] == (group, asked) for other in rows[:place])
        for place, (group, _, asked) in enumerate(rows)
    ]
    assert seen_before(*columns(rows, 3)).tolist() == plain


@given(tuples(1, 30, 2, 1, size=30))
def test_a_burst_is_a_quick_run_of_different_urls(rows):
    def run_of(row):
        run = {row}
        while more := {
            other
            for other in set(rows) - run
            if other[::3] == row[::3] and any(abs(other[1] - each[1]) <= 2 for each in run)
        }:
            run |= more
        return run

    plain = [len({url for _, _, url, _ in run_of(row)}) > 1 for row in rows]
    assert in_bursts(*columns(rows, 4)).tolist() == plain


@given(tuples(1, 40, 1))
def test_first_hops_walk_back_through_redirects(rows):
    rows.sort()

    def first(place):
        visitor, time, redirected = rows[place - 1]
        led_here = place and redirected and visitor == rows[place][0] and rows[place][1] - time <= 5
        return first(place - 1) if led_here else place

    visitors, times, redirected = columns(rows, 3)
    assert first_hops(visitors, times, redirected > 0).tolist() == list(
        map(first, range(len(rows)))
    )
