"""What the still pictures show, in SVG and in TikZ."""

import re
from collections import Counter
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import pysearch
from pysearch.render.formats import DRAWN, Look, render
from pysearch.render.formats.tikz import escape
from pysearch.render.picture import picture
from pysearch.render.shapes import STYLES, Box, Line, Text, text_width
from pysearch.trees.exercises.generators import uniform
from pysearch.trees.record import Record
from pysearch.trees.stepper import Conventions
from tests.trees.strategies import trees

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def elements(svg, role):
    return [e for e in ElementTree.fromstring(svg).iter() if e.get("class") == role]


def texts(svg, role):
    return [element.text for element in elements(svg, role)]


def extent(shape):
    if isinstance(shape, Box):
        return shape.x, shape.y, shape.x + shape.width, shape.y + shape.height
    if isinstance(shape, Line):
        xs, ys = zip(*shape.points, strict=True)
        return min(xs), min(ys), max(xs), max(ys)
    width, size = text_width(shape.role, shape.text), STYLES[shape.role].size
    left = shape.x - width * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
    return left, shape.y - 0.8 * size, left + width, shape.y + 0.2 * size


def overlap(a, b):
    return a[0] < b[2] - 0.01 and b[0] < a[2] - 0.01 and a[1] < b[3] - 0.01 and b[1] < a[3] - 0.01


def test_the_marks_of_a_textbook():
    svg = pysearch.explain(AIMA).svg()
    assert texts(svg, "value") == ["3", "3", "≤2", "2"]
    assert texts(svg, "window")[4:6] == ["α=3", "β=∞"]
    assert texts(svg, "number unread") == ["4", "6"]
    assert texts(svg, "number principal") == ["3"]
    roles = Counter(element.get("class") for element in ElementTree.fromstring(svg).iter())
    assert (roles["max"], roles["min"]) == (1, 3)
    # Two edges and the legend's sample; a strike is two strokes.
    assert (roles["edge principal"], roles["edge unread"], roles["strike"]) == (3, 3, 6)
    for role, points_up in ("max", True), ("min", False):
        apex, corner, _ = elements(svg, role)[0].get("points").split()
        assert (float(apex.split(",")[1]) < float(corner.split(",")[1])) == points_up


@settings(max_examples=30)
@given(trees(4), st.booleans())
@example(uniform(5, 3), False)
@example([uniform(3, 3), [[10**30] * 12, 7, [[[1, 2]]]], uniform(4, 2)], False)
@example([uniform(3, 3), [[-1] * 12, 7, [[[1, 2]]]], uniform(4, 2)], True)
def test_nothing_overlaps(tree, blank):
    drawn = picture(Record(tree, name="W" * 55), blank)
    edges = [shape for shape in drawn.shapes if shape.role.startswith("edge")]
    # Names and numbers lie inside their nodes, and strikes across their edges.
    solid = [
        extent(shape)
        for shape in drawn.shapes
        if not shape.role.startswith(("edge", "strike", "name", "number"))
    ]
    assert not [pair for pair in combinations(solid, 2) if overlap(*pair)]
    assert all(min(box) >= 0 and box[2] <= drawn.width and box[3] <= drawn.height for box in solid)
    for stretch in (Line("", ends) for edge in edges for ends in pairwise(edge.points)):
        reach = extent(stretch)
        assert not [box for box in solid if overlap(reach, box)]


def test_tree53_shows_every_leaf_within_a_screen():
    drawn = picture(Record(uniform(5, 3)))
    numbers = [s.text for s in drawn.shapes if isinstance(s, Text) and s.role.startswith("number")]
    assert numbers == [str(leaf) for leaf in range(1, 126)]
    assert drawn.width < 1600


def test_tikz_has_the_same_labels_as_svg():
    explanation = pysearch.explain(AIMA)
    labels = re.findall(r"\\node\[tree value.*?\) \{(.*)\};", explanation.tikz())
    assert labels == ["3", "3", r"${\leq}$2", "2"]


@pytest.mark.parametrize("suffix", DRAWN)
def test_a_blank_owes_nothing_to_the_search(suffix):
    left, right = (
        render(
            [Record(uniform(3, 4), conventions=Conventions(order=order))], suffix, Look(blank=True)
        )
        for order in ("left", "right")
    )
    rules = r'MAX moves first.*?values\.|"id":"\w+"'
    assert re.sub(rules, "", left, flags=re.S) == re.sub(rules, "", right, flags=re.S)


@pytest.mark.parametrize(("method", "limit"), [("svg", 5000), ("html", 5000), ("tikz", 2000)])
def test_the_limit_from_both_sides(method, limit):
    assert f"{limit - 2}" in getattr(pysearch.explain(list(range(limit - 1))), method)()
    with pytest.raises(pysearch.Error, match=f"limit is {limit:,}; draw one subtree"):
        getattr(pysearch.explain(list(range(limit))), method)()


def test_a_large_tree_is_drawn_folded():
    svg = pysearch.explain([1, [0, *[uniform(10, 3)] * 50]]).svg()
    assert texts(svg, "number unread") == ["50,000 leaves"]


def test_names_stay_text():
    explanation = pysearch.explain(1, name="</text><script>&\x1b[2J\udcff")
    assert texts(explanation.svg(), "title") == ["</text><script>&?[2J?"]
    assert str(explanation).startswith("</text><script>&?[2J?: ")
    with pytest.warns(UserWarning, match="lack 日"):
        escaped = escape(r"\input{x}%$^^é日")
    assert escaped == r"$\backslash$input\{x\}\%\symbol{36}\symbol{94}\symbol{94}é?"
    assert r"\input" not in pysearch.explain(1, name=r"\input{x}").tikz()
