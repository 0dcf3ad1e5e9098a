"""Alpha-beta as students write it, in several styles, with bugs that can be switched on.

Nothing here comes from pysearch, so it is independent of the models that diagnose it.
"""

from math import inf

STYLES = ["soft", "soft-window", "hard", "hard-alpha", "hard-gain", "rest"]


def student(style="soft", in_max=(), in_min=(), sentinel=10_000):
    """A pair in one style, with these bugs in MAXIMIN and those in MINIMAX."""

    def search(tree, alpha, beta, sign):
        """MAX's code. MIN runs it too, on negated numbers, and `sign` says who is who."""
        bugs = in_max if sign == 1 else in_min
        if not isinstance(tree, list):
            return tree, 1
        if "uniform-depth" in bugs and not isinstance(tree[0], list):
            tree = [child + 0 for child in tree]
        if "two-children" in bugs:
            tree = [tree[0], tree[1]]
        if "right-to-left" in bugs:
            tree = tree[::-1]
        turn = -sign if "swapped" in bugs else sign
        following = sign if "same-player" in bugs else -sign
        if turn == -1:
            alpha, beta = -beta, -alpha

        def reaches(value):
            return "no-pruning" not in bugs and (value > beta if "ties" in bugs else value >= beta)

        def done(value):
            return turn * value, leaves

        best = -sentinel if "sentinel" in bugs else -inf
        leaves = int("inner-nodes" in bugs)
        for child in tree:
            if style == "rest" and reaches(alpha):
                return done(beta)
            window = max(alpha, best), inf if "no-deep-cuts" in bugs else beta
            if turn == -1:
                window = -window[1], -window[0]
            value, read = search(child, *window, following)
            value, leaves = turn * value, leaves + read
            best = max(best, value)
            if style == "soft" and reaches(best):
                return done(best)
            if style == "hard" and reaches(value):
                return done(beta)
            if style == "hard-gain" and value > alpha and reaches(value):
                return done(value)
            alpha = max(alpha, best)
            if style == "soft-window" and reaches(alpha):
                return done(best)
            if style == "hard-alpha" and reaches(alpha):
                return done(alpha)
        return done(best if style.startswith("soft") else alpha)

    def maximin(tree, alpha, beta):
        return list(search(tree, alpha, beta, 1))

    def minimax(tree, alpha, beta):
        return list(search(tree, alpha, beta, -1))

    return maximin, minimax


def with_bugs(*bugs, style="soft", **options):
    return student(style, bugs, bugs, **options)


def altered(change, pair=None):
    """A right pair, with `change(value, leaves, tree)` put in place of each result."""

    def wrap(function):
        return lambda tree, alpha, beta: change(*function(tree, alpha, beta), tree)

    return [wrap(function) for function in pair or student()]
