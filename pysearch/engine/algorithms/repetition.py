"""Noticing a position that has occurred before. A hash finds it, and its whole key confirms it."""

from ..backends.interface import K, M, P, Rules, Worker


def occurrences(worker: Worker[M, K], key: K, start: int, place: int) -> int:
    """Put a key at a place on the line, and count it among the places from `start` up to there."""
    mark, count = worker.note(place, key), 0
    if mark and worker.is_marked(mark, start, place):
        for earlier in range(start, place):
            count += worker.marks[earlier] == mark and worker.is_noted(earlier, key)
    return count


def note_past(worker: Worker[M, K], rules: Rules[P, M, K]) -> None:
    """Begin the line with the positions that came before the root."""
    for place in range(worker.past):
        worker.note(place, rules.repetition_key(rules.given(place)))


def recurrable(worker: Worker[M, K], rules: Rules[P, M, K], position: P, ply: int) -> int:
    """How many of the positions just before one could recur at it or after it."""
    before = worker.past + ply - worker.root_ply
    if rules.traits().has_reversible_plies:
        return min(before, rules.reversible_plies(position))
    return before


def repeats(worker: Worker[M, K], rules: Rules[P, M, K], position: P, ply: int) -> int:
    """Put a position on the line, and count its earlier occurrences."""
    return repeats_of(worker, rules, position, rules.repetition_key(position), ply)


def repeats_of(worker: Worker[M, K], rules: Rules[P, M, K], position: P, key: K, ply: int) -> int:
    place = worker.past + ply - worker.root_ply
    return occurrences(worker, key, place - recurrable(worker, rules, position, ply), place)


def is_drawn(worker: Worker[M, K], rules: Rules[P, M, K], position: P, ply: int) -> bool:
    """Put a position on the line, if the game has the rule, and say whether the rule ends it."""
    if not rules.traits().has_repetition_limit or rules.over(position):
        return False
    return repeats(worker, rules, position, ply) + 1 >= rules.repetition_limit(position) and ply > 0


def is_repeat(worker: Worker[M, K], rules: Rules[P, M, K], position: P, key: K, ply: int) -> bool:
    """Put a position on the line, and say whether it counts as a draw.

    A first repeat does, since whoever gains by it could go round again. That is only a guess until
    the game's own count is reached. The position that the user asked about is still to be played.
    """
    count = repeats_of(worker, rules, position, key, ply)
    if count == 0 or ply == 0:
        return False
    worker.guesses += count + 1 < rules.repetition_limit(position)
    return True


def depends_on_path(rules: Rules[P, M, K], position: P) -> bool:
    """Whether a position's value could differ with the way in which it was reached."""
    if not rules.traits().has_repetition_limit:
        return False
    return not rules.traits().has_reversible_plies or rules.reversible_plies(position) > 0
