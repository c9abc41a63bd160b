from datetime import UTC, date, datetime

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from footpath.algorithms.ragged import Ragged, offsets_of
from footpath.warehouse import copy
from footpath.warehouse.arrays import pack, unpack
from footpath.warehouse.texts import TEXTS

INTEGERS = st.integers(-(2**63), 2**63 - 1)
WORDS = st.text(st.characters(codec="utf-8", min_codepoint=1))
ROWS = st.lists(
    st.tuples(
        st.none() | INTEGERS,
        st.none() | st.floats(allow_nan=False),
        st.none() | WORDS,
        st.lists(INTEGERS),
        st.lists(WORDS),
        st.booleans(),
    )
)


@given(rows=ROWS)
def test_any_rows_arrive_as_they_are(engine, rows):
    a, b, c, d, e, f = (list(column) for column in zip(*rows, strict=True)) if rows else [[]] * 6
    words = Ragged(offsets_of([len(row) for row in e]), [word for row in e for word in row])
    with engine.connect() as db:
        db.exec_driver_sql("CREATE TABLE t (a int8, b float8, c text, d int8[], e text[], f bool)")
        copy.write(db, "t", {"a": a, "b": b, "c": c, "d": Ragged.of(d), "e": words, "f": f})
        assert db.exec_driver_sql("SELECT * FROM t").all() == rows


def test_values_are_cast_and_single_ones_repeated(engine):
    columns = {
        "n": np.array([1.0, np.nan]),
        "m": np.ma.array([5, 6], mask=[True, False]),
        "day": date(1995, 7, 1),
        "at": np.array([0, 1_800_000_000]),
        "word": pa.array(["x", "a", None]).slice(1),
        "nothing": None,
    }
    with engine.connect() as db:
        db.exec_driver_sql(
            "CREATE TABLE t (n int8, m int2, day date, at timestamptz, word text, nothing int4)"
        )
        copy.write(db, "t", columns)
        assert db.exec_driver_sql("SELECT * FROM t").all() == [
            (1, None, date(1995, 7, 1), datetime(1970, 1, 1, tzinfo=UTC), "a", None),
            (None, 6, date(1995, 7, 1), datetime.fromtimestamp(1_800_000_000, UTC), None, None),
        ]


def test_columns_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="differ in length"):
        copy.encode({"a": "int8", "b": "int8"}, {"a": [1], "b": [1, 2]})


def test_packed_arrays_keep_type_and_shape():
    arrays = {"a": np.arange(3, dtype="i1"), "b": np.ones((2, 3), "f4").T, "c": np.empty(0, bool)}
    for name, array in unpack(pack(arrays | {"d": np.array(7)})).items():
        np.testing.assert_array_equal(array, arrays.get(name, np.array(7)), strict=True)
        assert array.flags.writeable and array.flags.aligned


def test_texts_come_back_in_the_order_asked(engine):
    TEXTS.store(engine, 1, np.array([9, -4, 9]), ["/nine", '/"é\\', "/nine"])
    TEXTS.store(engine, 1, np.array([9, 3]), ["/nine", "/three"])
    with engine.connect() as db:
        texts = TEXTS.fetch(db, 1, np.array([3, 0, -4, 3, 9]))
    assert texts.to_pylist() == ["/three", "", '/"é\\', "/three", "/nine"]
