"""Saying how a solution's interface differs from the one asked for.

To give no count, or to take no window along with that, is to have stopped early. The half of the
score that is lost pays for that, so there is no penalty as well.
"""

from collections.abc import Callable, Iterator

from pysearch.grading.bugs.evidence import Finding
from pysearch.grading.judge.calls import Answer, Mark
from pysearch.grading.judge.marking import Judge


def interface_bugs(
    judge: Judge, marks: list[Mark], spell: Callable[[str], str]
) -> Iterator[Finding]:
    """`spell` gives a name the case that its language prints it in."""
    asked, found = judge.asked, judge.interface
    if renamed := [role for role in asked.names if found.names[role] != asked.names[role]]:
        pairs = (f"{spell(found.names[role])} for {spell(asked.names[role])}" for role in renamed)
        yield Finding(f"other names are used: {' and '.join(pairs)}", "names", is_penalised=True)
    if found.arguments == ("tree",) != asked.arguments:
        text = "it must take alpha and beta as well as the tree"
        yield Finding(text, "no-window", is_penalised=any(map(_is_whole, marks)))
    elif found.arguments != asked.arguments:
        text = f"its arguments are ({' '.join(found.arguments)}), not ({' '.join(asked.arguments)})"
        yield Finding(text, "arguments", is_penalised=True)
    if found.counter and found.counter != asked.counter:
        place = f"in {spell(asked.counter)}" if asked.counter else "in the result"
        text = f"the count is kept in {spell(found.counter)}, and not {place}"
        yield Finding(text, "shape", is_penalised=True)
    elif any(map(_is_nothing, marks)) and any(map(_is_whole, marks)):
        yield Finding("on some trees it returns nothing: a path ends with no result", "no-return")
    elif odd := [each for each in marks if _is_odd(each)]:
        yield Finding(_shape(judge, odd), "shape", is_penalised=any(map(_is_whole, odd)))


def _is_nothing(mark: Mark) -> bool:
    return isinstance(mark.outcome, Answer) and mark.outcome.text in ("NIL", "None")


def _is_odd(mark: Mark) -> bool:
    return isinstance(mark.outcome, Answer) and (mark.outcome.misshapen or not _is_whole(mark))


def _is_whole(mark: Mark) -> bool:
    """Were a value and, if one is asked for, a count found in the result?"""
    return mark.value is not None and (mark.leaves is not None or mark.expected[1] is None)


def _shape(judge: Judge, odd: list[Mark]) -> str:
    asked, found = judge.asked, judge.interface
    functions = {each.call.function for each in odd}
    where = f", in {functions.pop().upper()} alone" if len(functions) == 1 else ""
    wanted = f"a list ({' '.join(asked.returns)})" if len(asked.returns) == 2 else "the value alone"
    wanted += f", with the count in {asked.counter}," if asked.counter else ""
    assert isinstance(odd[0].outcome, Answer)
    given = odd[0].outcome.text
    if all(each.value is not None and not _is_whole(each) for each in odd):
        given = "a value with no count yet"
    elif found.returns == asked.returns[::-1] != asked.returns:
        given = f"({' '.join(found.returns)}), back to front"
    return f"the wrong shape of result{where}: {given}, where {wanted} is wanted"
