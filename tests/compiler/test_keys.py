import threading
from copy import deepcopy
from typing import NamedTuple

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pysearch.compiler.keys import key_of


class Box:
    def __init__(self, contents):
        self.contents = contents


class Pair(NamedTuple):
    left: object
    right: object = 0


class OtherPair(Pair):
    pass


data = st.recursive(
    st.none() | st.integers(0, 2) | st.sampled_from("xo"),
    lambda parts: (
        st.lists(parts, max_size=3)
        | st.tuples(parts, parts)
        | st.dictionaries(st.integers(0, 2), parts, max_size=2)
        | st.sets(st.integers(0, 2))
    ),
    max_leaves=4,
)


@given(data, data)
def test_keys_are_equal_exactly_when_contents_are(one, other):
    for kind in Box, Pair:
        assert (key_of(kind(one)) == key_of(kind(other))) == (one == other)
        assert hash(key_of(kind(one))) == hash(key_of(kind(deepcopy(one))))


def test_the_class_is_part_of_the_key():
    assert key_of(Pair(1)) != key_of(OtherPair(1))


def test_objects_and_arrays_count_by_their_contents():
    assert key_of(Box([Box(np.eye(2))])) == key_of(Box([Box(np.eye(2))]))
    assert key_of(Box([Box(np.eye(2))])) != key_of(Box([Box(np.ones((2, 2)))]))


def test_what_cannot_be_seen_whole_has_no_key():
    loop = Box(None)
    loop.contents = [loop]
    assert key_of(loop) is None
    assert key_of(Box(threading.Lock())) is None
