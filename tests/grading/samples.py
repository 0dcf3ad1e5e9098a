"""The sample solutions, and ways to spoil one."""

from pathlib import Path

import pytest

from pysearch.grading.faults import UngradableError
from pysearch.grading.runners import sandbox

SOLUTIONS = Path(__file__).parents[2] / "fixtures/solutions"
ASSIGNMENTS = SOLUTIONS.parent / "assignments"
RIGHT = sorted(SOLUTIONS.glob("right/*.lsp"))
WRONG = sorted(SOLUTIONS.glob("wrong/*.lsp"))
GOOD = (SOLUTIONS / "right/fail-soft.lsp").read_text()
HARD = (SOLUTIONS / "right/fail-hard.lsp").read_text()
TIES = (SOLUTIONS / "wrong/ties.lsp").read_text()
PYTHON = (SOLUTIONS / "python/right.py").read_text()
HY = (SOLUTIONS / "python/right.hy").read_text()


def doing(form):
    """A solution whose MAXIMIN does this, on line 2."""
    return f"(defun maximin (tree alpha beta)\n  {form})\n{GOOD[GOOD.index('(defun minimax') :]}"


def wrapped(result, names=("maximin", "minimax"), arguments="tree a b"):
    """A right search under other names, whose result `r` is handed on as this form makes it."""
    text = GOOD.replace("maximin", "best").replace("minimax", "worst")
    for name, helper in zip(names, ["best", "worst"], strict=True):
        text += f"(defun {name} ({arguments}) (let ((r ({helper} tree a b))) {result}))"
    return text


def has_sandbox():
    try:
        return bool(sandbox.launch(trust=False))
    except UngradableError:
        return False


needs_sandbox = pytest.mark.skipif(not has_sandbox(), reason="bubblewrap does not run here")
