import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from pandas.util import hash_array

from footpath.algorithms.hashing import mix, text_ids


def test_the_example_of_the_siphash_paper():
    assert text_ids([bytes(range(15))], bytes(range(16))).view("u8")[0] == 0xA129CA6149BE45E5


@given(st.lists(st.text(st.characters(codec="utf-8"), min_size=1), min_size=1))
def test_ids_equal_another_siphash(texts):
    # pandas puts its SipHash through SplitMix64's finaliser, which `mix` ends with too.
    theirs = hash_array(np.array(texts, object), hash_key="0123456789abcdef", categorize=False)
    ours = text_ids(texts, b"0123456789abcdef").view("u8") - np.uint64(0x9E3779B97F4A7C15)
    assert mix(ours).view("u8").tolist() == theirs.tolist()


def test_no_text_has_id_zero():
    assert text_ids(["", None]).tolist() == [0, 0]
    assert text_ids([]).tolist() == []
