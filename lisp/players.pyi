from lisp.tree import Leaf, Payoffs

def maxn(
    tree: object, players: int | None = None, *, first: int = 1, sum: Leaf | None = None
) -> list[Payoffs | int]: ...
