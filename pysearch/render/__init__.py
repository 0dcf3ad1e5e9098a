"""A stepper's record as text, pictures and a page."""

from pysearch.render.explanation import Explanation, explain

__all__ = ["Explanation", "explain"]
