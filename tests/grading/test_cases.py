import pytest

from lisp.tree import leaves
from pysearch import Error, load_trees
from pysearch.grading.assignment import GROUPS, Assignment
from pysearch.grading.judge import cases as judge
from pysearch.grading.judge.cases import traits
from pysearch.grading.judge.shapes import depths, frozen, widths
from tests.grading.students import student, with_bugs


def cases(skip=(), own=()):
    return judge.cases(Assignment().amended(skip, own))


def as_lists(tree):
    return [as_lists(child) for child in tree] if isinstance(tree, tuple) else tree


def ask(pair, call):
    return pair[call.function == "minimax"](as_lists(call.tree), call.alpha, call.beta)


def group(name):
    return [case for case in cases() if case.group == name]


def test_expected_answers_agree_with_an_independent_search():
    assert all(list(case.expected) == ask(student(), case.call) for case in cases())


def test_the_handout_group_is_the_handouts_trees(data):
    trees = load_trees(data / "handout/assignment5.txt").values()
    wanted = {(name, frozen(tree)) for tree in trees for name in ("maximin", "minimax")}
    assert {case.call[:2] for case in group("handout")} == wanted


def test_nothing_that_the_assignment_leaves_open_is_graded():
    for case in cases():
        _, tree, alpha, beta = case.call
        assert isinstance(tree, tuple)
        assert 0 not in widths(tree)
        assert alpha < beta


def test_numbers_are_integers_and_only_one_group_has_large_ones():
    for case in cases():
        numbers = [*leaves(case.call.tree), case.call.alpha, case.call.beta]
        assert {type(number) for number in numbers} == {int}
        assert max(map(abs, numbers)) <= (10**9 if case.group == "large" else 999)


def test_trees_are_no_wider_or_deeper_than_the_handouts():
    assert max(max(widths(case.call.tree)) for case in cases()) == 6
    assert max(max(depths(case.call.tree)) for case in cases()) == 6


@pytest.mark.parametrize(("name", "bug"), [("ties", "ties"), ("deep-cuts", "no-deep-cuts")])
def test_every_case_of_a_group_depends_on_its_subject(name, bug):
    assert all(ask(with_bugs(bug), case.call)[1] > case.expected[1] for case in group(name))


@pytest.mark.parametrize("name", GROUPS)
def test_skipping_a_group_keeps_its_subject_out_of_the_others(name):
    left = cases([name])
    assert {case.group for case in left} == {*GROUPS} - {name}
    assert not any(name in traits(case.call) for case in left)


def test_own_trees_get_a_window_that_holds_their_leaves():
    own = [case for case in cases(own=[[[1, 2], [3, 4]], [5000.5, -7]]) if case.group == "own"]
    assert [(case.call.beta, case.expected) for case in own] == [
        (999, (3, 4)),
        (999, (2, 3)),
        (5001, (5000.5, 2)),
        (5001, (-7, 2)),
    ]


def nested(depth):
    return [nested(depth - 1)] if depth else 1


def test_own_trees_at_the_limits():
    assert cases(own=[nested(100), [1] * 10_000])[-1].expected == (1, 10_000)


@pytest.mark.parametrize("tree", [5, nested(101), [1] * 10_001, [float("inf")]])
def test_own_trees_that_are_refused(tree):
    with pytest.raises(Error, match="a tree to grade on"):
        cases(own=[tree])


def test_bad_choices_of_group():
    with pytest.raises(Error, match="no group named tie; the groups are handout, ties"):
        cases(["tie"])
    with pytest.raises(Error, match="nothing to grade"):
        cases(GROUPS)
