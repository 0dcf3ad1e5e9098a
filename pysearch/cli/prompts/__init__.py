"""The Hy prompt and the Common Lisp prompt."""
