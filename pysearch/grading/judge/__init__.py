"""The cases, the marks that a solution gets on them, and its score."""
