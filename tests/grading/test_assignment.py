import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pysearch import Error, check
from pysearch.grading import Assignment, check_text
from tests.grading.samples import ASSIGNMENTS, GOOD, PYTHON, SOLUTIONS, TIES, wrapped
from tests.grading.students import STYLES, altered, student, with_bugs

OLD = (SOLUTIONS / "2002.lsp").read_text()
EXPECTIMINIMAX = """
(defun walk (tree maxp)
  (cond ((numberp tree) (list tree 1))
        ((eq (first tree) 'chance)
         (let ((below (mapcar (lambda (child) (walk child maxp)) (cdddr tree))))
           (list (reduce #'+ (mapcar #'* (getf (rest tree) :p) (mapcar #'first below)))
                 (reduce #'+ (mapcar #'second below)))))
        (t (let ((below (mapcar (lambda (child) (walk child (not maxp))) tree)))
             (list (reduce (if maxp #'max #'min) (mapcar #'first below))
                   (reduce #'+ (mapcar #'second below)))))))
(defun expectiminimax (tree) (walk tree t))
"""


def asking(text):
    return Assignment.parse(text)


def test_the_stored_files_of_version_1_still_mean_what_they_did():
    handout, old, berkeley = (
        Assignment.load(ASSIGNMENTS / f"{name}.toml")
        for name in ("cs161", "cs161-2002", "berkeley")
    )
    assert handout == Assignment(title="Homework 5")
    assert (old.names["minimax"], old.returns, old.counter) == (
        "min-player",
        ("value",),
        "*counter*",
    )
    assert (berkeley.conventions.ties, berkeley.points) == ("keep", 5)
    assert [berkeley.weight(group) for group in ("ties", "large", "own")] == [2, 0, 1]
    assert berkeley.trees == ([[3, 12, 8], [3, 4, 6], [14, 5, 2]],)


def test_the_form_of_2002():
    old = ASSIGNMENTS / "cs161-2002.toml"
    assert check_text(OLD, assignment=old)
    assert check_text(OLD.replace(">=", ">"), assignment=old).bugs == ("ties",)
    assert check_text(GOOD, assignment=old).score == 0.9
    assert check_text(OLD.replace("*counter*", "n"), assignment=old).score == 0.9
    assert check_text(OLD.replace("(incf *counter*)", ""), assignment=old).score == 0.5


def test_a_counter_in_python_is_a_global_of_the_functions_module():
    text = PYTHON.replace("def m", "def _m").replace("= m", "= _m").replace("_max(", "max(")
    text = text.replace("_min(", "min(") + "counter = 0\n"
    for name, helper in ("max_player", "_maximin"), ("min_player", "_minimax"):
        text += f"def {name}(*call):\n global counter\n"
        text += f" v, n = {helper}(*call)\n counter += n\n return v\n"
    assert check_text(text, "hw.py", ASSIGNMENTS / "cs161-2002.toml")
    exec(text, module := {})
    assert check(
        module["max_player"], module["min_player"], assignment=ASSIGNMENTS / "cs161-2002.toml"
    )


@pytest.mark.parametrize("style", STYLES)
def test_berkeleys_rule_is_enforced_in_every_style(style):
    berkeley = ASSIGNMENTS / "berkeley.toml"
    assert check(*with_bugs("ties", style=style), assignment=berkeley)
    report = check(*student(style), assignment=berkeley)
    assert (report.bugs, report.groups["ties"].counts) == (("ties-cut",), 0)
    assert "--ties keep" in report.counterexample.command


@pytest.mark.parametrize(
    ("search", "right", "bug"),
    [
        ("pruning = false", with_bugs("no-pruning"), "prunes"),
        ('order = "right"', with_bugs("right-to-left"), "left-to-right"),
        ("deep_cuts = false", with_bugs("no-deep-cuts"), "deep-cuts"),
        ('fail = "hard"', student("hard"), "not-fail-hard"),
    ],
)
def test_other_conventions(search, right, bug):
    assignment = asking(f"[search]\n{search}")
    assert check(*right, assignment=assignment)
    assert check(*student(), assignment=assignment).bugs == (bug,)


def test_fail_soft_can_be_required():
    assignment = asking('search.fail = "soft"')
    assert check(*student(), assignment=assignment)
    assert check(*student("hard"), assignment=assignment).bugs == ("not-fail-soft",)


def test_the_pair_in_the_other_order():
    assignment = asking('functions.returns = ["leaves", "value"]')
    assert check_text(wrapped("(reverse r)"), assignment=assignment)
    report = check_text(GOOD, assignment=assignment)
    assert report.score == 0.9
    assert report.counterexample.lines["expected"] == "(1 2)" != report.counterexample.got


def test_plain_minimax_of_the_tree_alone():
    assignment = asking('[functions]\narguments = ["tree"]\nreturns = ["value"]')

    def plain(pair):
        return [lambda tree, f=f: f(tree, -1e30, 1e30)[0] for f in pair]

    assert check(*plain(student()), assignment=assignment).score == 1
    report = check(*plain(with_bugs("swapped")), assignment=assignment)
    assert (report.bugs, report.table()[0]) == (("swapped",), ["group", "values", "earns"])
    assert "windows" not in report.groups


def test_chance():
    assignment = asking("search.chance = true")
    assert check_text(GOOD + EXPECTIMINIMAX, assignment=assignment)
    report = check_text(
        GOOD + EXPECTIMINIMAX.replace("child maxp", "child (not maxp)"), assignment=assignment
    )
    assert report.counterexample.call.startswith("(expectiminimax '(")
    assert "(chance :p (" in report.counterexample.call
    assert 8 / 9 <= report.score < 1
    absent = check_text(GOOD, assignment=assignment)
    assert (absent.verdict, absent.score) == ("function missing", pytest.approx(8 / 9))


def test_weights_and_penalties():
    assignment = asking("weights = {values = 3, counts = 1}\npenalties.interface = 0.25")
    assert check(*altered(lambda value, *_: value), assignment=assignment).score == 0.75
    assert check(*altered(lambda v, n, _: [n, v]), assignment=assignment).score == 0.75
    only = "".join(
        f"{name} = 0\n"
        for name in ["deep-cuts", "ragged", "negative", "large", "random", "windows"]
    )
    assert check_text(TIES, assignment=asking(f"[groups]\nhandout = 3\n{only}")).score == 7 / 8


def test_tree_files_lie_beside_the_assignment(tmp_path):
    (tmp_path / "mine.lsp").write_text("(defconstant a '((1/2 2) (3 4.5)))")
    (tmp_path / "hw.toml").write_bytes('tree_files = ["mine.lsp"]\r\n'.encode("utf-16"))
    assignment = Assignment.load(tmp_path / "hw.toml")
    assert check_text(GOOD, assignment=assignment).groups["own"] == (2, 2, 2, 2)
    assert Assignment.parse(assignment.toml()) == assignment
    assert "4.5" not in assignment.public().toml()


@settings(max_examples=30)
@given(
    st.text(),
    st.sampled_from(["cs161", "cs161-2002", "berkeley"]),
    st.sets(st.sampled_from(["ties", "deep-cuts", "random"])),
)
def test_an_assignment_is_written_as_it_is_read(title, name, skip):
    assignment = Assignment.load(ASSIGNMENTS / f"{name}.toml").amended(skip)
    assert Assignment.parse(assignment.toml()) == assignment
    title = "".join(filter(str.isprintable, title))
    assert Assignment.parse(Assignment(title=title).toml()).title == title


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("version = 2", 1, "needs a later pysearch"),
        ('title = "a"\npoints = ten', 2, "not valid TOML"),
        ('\n\nties = "keep"', 3, "is search.ties meant?"),
        ('[search]\ntie = "keep"', 2, "is search.ties meant?"),
        ('[search]\nties = "no"', 2, 'must be "cut" or "keep"'),
        ("[search]\npruning = 1", 2, "must be true or false"),
        ("points = nan", 1, "must be a number"),
        ("[penalties]\nlate = 10", 2, "from 0 to 1"),
        ('functions.returns = ["value"]\n[search]\nties = "keep"', 3, "only by a count"),
        ('[functions]\nreturns = ["value", "leaves"]\ncounter = "n"', 3, "holds the count"),
        ('[functions]\nmin = "MAXIMIN"', 2, "different names"),
        ("[groups]\nchance = 2", 2, "needs search.chance"),
        ('trees = ["(1 2)", "(1 (2"]', 1, "in tree 2"),
        ('tree_files = ["absent.lsp"]', 1, "not a file"),
        ("[weights]\nvalues = 0\ncounts = 0", 2, "nothing to score"),
    ],
)
def test_a_fault_is_shown_at_its_line(text, line, words):
    with pytest.raises(Error, match=rf"<assignment>:{line}:\d+: .*") as caught:
        Assignment.parse(text)
    assert words in str(caught.value)
