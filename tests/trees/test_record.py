import pytest
from hypothesis import given
from hypothesis import strategies as st

from pysearch.trees.exercises.generators import uniform
from pysearch.trees.record import FOLD_ABOVE, MAX_VISITED, Record, TooLargeError
from pysearch.trees.stepper import Conventions, Read
from tests.trees.strategies import conventions, leaf_paths, plain, subtree, trees, windows


def unread(record):
    read = {event.path for event in record.events if isinstance(event, Read)}
    return [i for i, path in enumerate(leaf_paths(record.tree)) if path not in read]


def principal(record):
    return [path for path, node in record.nodes.items() if node.principal]


@given(trees(), st.booleans(), windows, conventions)
def test_pruned_is_the_leaves_never_read(tree, maximizing, window, rules):
    record = Record(tree, maximizing, *window, rules)
    assert record.pruned() == unread(record)


@given(trees(), st.booleans(), conventions)
def test_the_principal_variation_is_best_play_down_to_a_leaf(tree, maximizing, rules):
    line = principal(Record(tree, maximizing, conventions=rules))
    assert line[-1] in leaf_paths(tree)
    for depth, path in enumerate(line):
        assert path == line[-1][:depth]
        assert plain(subtree(tree, path), maximizing == (depth % 2 == 0)) == plain(tree, maximizing)


def test_a_bound_is_not_taken_for_the_principal_variation():
    assert principal(Record([[1, 2], [1, 0]])) == [(), (0,), (0, 0)]
    assert principal(Record([[11, 12], [13, 14]], True, 0, 10)) == []


@pytest.mark.parametrize("order", ["left", "right"])
def test_folding_keeps_the_answers(order):
    record = Record(uniform(4, 5), conventions=Conventions(order=order))
    assert record.pruned() == unread(record)
    assert all(node.visited or not node.children for node in record.nodes.values())
    assert record.root.size == 1024


@pytest.mark.parametrize(("size", "nodes"), [(FOLD_ABOVE, FOLD_ABOVE + 2), (FOLD_ABOVE + 1, 5)])
def test_folding_starts_past_its_limit(size, nodes):
    assert len(Record([1, [0] * (size - 1)]).nodes) == nodes


def test_the_limit_counts_the_nodes_visited():
    assert Record([0] * (MAX_VISITED - 1)).leaves == MAX_VISITED - 1
    assert Record([1, [0] * 2 * MAX_VISITED]).leaves == 2
    with pytest.raises(TooLargeError, match=r"100,000 nodes.*pysearch search"):
        Record([0] * MAX_VISITED)
