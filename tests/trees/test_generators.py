from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pysearch
from lisp.tree import leaves
from pysearch.trees.exercises.generators import best_ordered, random_tree, uniform, worst_ordered

SEARCH = {True: pysearch.maximin, False: pysearch.minimax}


def test_uniform():
    assert uniform(2, 2) == [[1, 2], [3, 4]]
    assert uniform(3, 1, [7, 8, 9]) == [7, 8, 9]


@pytest.mark.parametrize(("b", "d"), [(2, 1), (2, 7), (3, 4), (4, 3), (5, 2)])
@pytest.mark.parametrize("maximizing", [True, False])
def test_the_best_order_takes_knuth_and_moores_count(b, d, maximizing):
    tree = random_tree(Random(b), b, d)
    value, read = SEARCH[maximizing](best_ordered(tree, maximizing))
    assert value == SEARCH[maximizing](tree).value
    assert read == b ** ((d + 1) // 2) + b ** (d // 2) - 1


@given(st.integers(), st.booleans(), st.booleans())
def test_the_worst_order_reads_every_leaf(seed, ragged, maximizing):
    tree = random_tree(Random(seed), 3, 4, ragged)
    worst = worst_ordered(tree, maximizing)
    assert sorted(leaves(worst)) == sorted(leaves(tree))
    assert SEARCH[maximizing](worst).leaves == len(list(leaves(tree)))
