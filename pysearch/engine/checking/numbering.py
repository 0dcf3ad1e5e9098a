"""The hooks that number a game's endgames, checked at one position and at others of its endgame."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..library import NUMBERING, is_numbered
from ..traits import has
from .faults import Broken, Fault, Line

DRAWN = 8  # the indices tried beside each position that play reaches
RELATIVES = 3  # the children and the predecessors that are checked the other way too


def numbering_faults(line: Line, random: Random) -> Iterator[Fault]:
    kind = type(line.position)
    if lacking := [hook for hook in NUMBERING if not has(kind, hook)]:
        if has(kind, "endgame_index"):
            yield Fault("hook", (), f"endgame_index() is of no use without {lacking[0]}()")
        return
    try:
        if is_numbered(line.position):
            for problem in problems_near(line.position, random):
                yield Fault("hook", line.moves, problem)
    except Exception as error:
        problem = f"an endgame hook raises {type(error).__name__}: {error}"
        raise Broken(Fault("error", line.moves, problem)) from error


def problems_near(position: Any, random: Random) -> Iterator[str]:
    yield from problems_at(position, random)
    endgame = position.endgame()
    size = position.endgame_size(endgame)
    for index in random.sample(range(size), min(size, DRAWN)):
        other = position.endgame_position(endgame, index)
        if other is not None and place(other) == (endgame, index):
            at = f"at endgame_position({endgame}, {index}), "
            yield from (at + problem for problem in problems_at(other, random))
            return


def problems_at(position: Any, random: Random) -> Iterator[str]:
    endgame, index = here = place(position)
    if not 0 <= index < position.endgame_size(endgame):
        yield f"endgame_index() is {index}, which is outside endgame_size({endgame})"
        return
    twin = position.endgame_position(endgame, index)
    if twin is None or place(twin) != here:
        yield f"endgame_position({endgame}, {index}) does not give the position with that index"
        return
    children = [position.play(move) for move in position.moves()]
    if children and leads(position) != leads(twin):
        yield f"endgame_position({endgame}, {index}) has other moves than the position numbered so"
    allowed = {endgame, *position.smaller_endgames(endgame)}
    for child in children:
        if child.moves() and child.endgame() not in allowed:
            yield f"a move leads to endgame {child.endgame()}, which smaller_endgames() leaves out"
    if has(type(position), "predecessors"):
        inside = [child for child in children if child.endgame() == endgame]
        for child in some(inside, random):
            if here not in map(place, child.predecessors()):
                yield "a move leads to a position whose predecessors() leave this one out"
        for parent in some(list(twin.predecessors()), random):
            if here not in (place(parent.play(move)) for move in parent.moves()):
                yield "predecessors() gives a position that has no move to this one"


def place(position: Any) -> tuple[Any, Any]:
    endgame = position.endgame()
    return endgame, None if endgame is None else position.endgame_index()


def leads(position: Any) -> set[object]:
    """Where its moves go, and whether each keeps the turn."""
    children = (position.play(move) for move in position.moves())
    return {(place(child), child.turn() == position.turn()) for child in children}


def some(items: list[Any], random: Random) -> list[Any]:
    return random.sample(items, min(len(items), RELATIVES))
