"""Judging someone else's MAXIMIN and MINIMAX."""

from pysearch.grading.callables import check
from pysearch.grading.report import Counterexample, Report, Tally

__all__ = ["Counterexample", "Report", "Tally", "check"]
