import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lisp.tree import checked, leaves, size
from pysearch import check
from pysearch.grading.judge.calls import Answer, Call, Mark
from pysearch.grading.judge.shapes import depths, frozen
from pysearch.grading.judge.shrinking import shrink
from tests.grading.students import altered, student, with_bugs


def replay(pair, example, tree=None):
    return pair[example.function == "minimax"](tree or example.tree, example.alpha, example.beta)


def without_one_child(tree):
    for index, child in enumerate(tree):
        if len(tree) > 1:
            yield tree[:index] + tree[index + 1 :]
        if isinstance(child, list):
            yield from (
                [*tree[:index], less, *tree[index + 1 :]] for less in without_one_child(child)
            )


# A cut needs a leaf to set the bound, one to meet it and one to go unread.
@pytest.mark.parametrize(
    ("bug", "fewest"),
    [
        ("ties", 3),
        ("no-pruning", 3),
        ("no-deep-cuts", 3),
        ("swapped", 2),
        ("sentinel", 1),
        ("inner-nodes", 1),
    ],
)
@pytest.mark.parametrize("style", ["soft", "hard"])
def test_a_counterexample_is_real_and_as_small_as_any(bug, fewest, style):
    pair = with_bugs(bug, style=style)
    example = check(*pair).counterexample
    assert size(example.tree) == fewest
    assert example.got == replay(pair, example) != example.expected
    assert example.expected == replay(student(), example)


def test_a_tie_is_left_in_only_where_it_is_the_cause():
    assert len(set(leaves(frozen(check(*with_bugs("no-pruning")).counterexample.tree)))) == 3


def test_shrinking_keeps_off_a_skipped_subject():
    example = check(*with_bugs("no-pruning"), skip=["ragged"]).counterexample
    assert len(depths(frozen(example.tree))) == 1


def test_a_large_tree_of_the_instructors_shrinks():
    pair = altered(lambda value, read, tree: [value, read + (len(tree) > 7)])
    assert size(check(*pair, trees=[[*range(5000)]]).counterexample.tree) == 8


@settings(max_examples=40)
@given(st.recursive(st.integers(-9, 9), lambda t: st.lists(t, min_size=1, max_size=3)))
def test_no_child_can_be_dropped_from_a_counterexample(tree):
    pair = with_bugs("no-pruning")

    def mark(call):
        answer = pair[call.function == "minimax"](checked(call.tree), call.alpha, call.beta)
        return Mark(call, call.expected(), Answer(*answer))

    failure = mark(Call("maximin", (frozen(tree), (-20, 20)), -999, 999))
    smallest = shrink(mark, [failure], skip=())
    assert smallest.outcome[:2] != smallest.expected
    for less in without_one_child(checked(smallest.call.tree)):
        assert replay(pair, smallest.call, less) == replay(student(), smallest.call, less)
