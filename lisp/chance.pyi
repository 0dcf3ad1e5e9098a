from lisp.tree import Leaf

def expectiminimax(
    tree: object,
    alpha: Leaf = ...,
    beta: Leaf = ...,
    *,
    first: str = "max",
    range: tuple[Leaf, Leaf] | None = None,
) -> list[Leaf]: ...
