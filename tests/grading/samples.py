"""The sample solutions, and ways to spoil one."""

from pathlib import Path

SOLUTIONS = Path(__file__).parents[2] / "fixtures/solutions"
RIGHT = sorted(SOLUTIONS.glob("right/*.lsp"))
WRONG = sorted(SOLUTIONS.glob("wrong/*.lsp"))
GOOD = (SOLUTIONS / "right/fail-soft.lsp").read_text()
TIES = (SOLUTIONS / "wrong/ties.lsp").read_text()


def doing(form):
    """A solution whose MAXIMIN does this, on line 2."""
    return f"(defun maximin (tree alpha beta)\n  {form})\n{GOOD[GOOD.index('(defun minimax') :]}"
