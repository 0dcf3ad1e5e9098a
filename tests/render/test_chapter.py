"""The rest of the chapter's figures: names, chance, players, boards, intervals and frames."""

import json
import re
import shutil
import struct
import subprocess
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
import typst
from hypothesis import given, settings
from hypothesis import strategies as st

import pysearch
from lisp.notation import rich
from lisp.preparation import with_payoffs
from pysearch.render.boards import board_of
from pysearch.render.formats import WRITTEN, Look, render, typesetting
from pysearch.render.picture import frames, picture
from pysearch.render.shapes import Box, Circle
from pysearch.trees.record import Record
from tests.render.test_picture import AIMA, extent, overlap, texts
from tests.trees.strategies import conventions, payoff_trees, rich_trees
from tests.trees.test_chance import KORF
from tests.trees.test_positions import Race

DICE = [["chance", [2, 2], [1, 2]], ["chance", [0, 2], [-1, 0]]]


@pytest.mark.parametrize(
    ("tree", "options", "words"),
    [
        (DICE, {}, "Chance node C averages 1/2 × 0 + 1/2 × (-1) = -1/2."),
        (DICE, {"range": (-2, 2)}, "F already has 0, and chance node C needs more than 1 here"),
        (DICE, {"range": (-2, 2)}, "no more than 1/2 × 0 + 1/2 × 2 = 1, and MAX can get 3/2 at A"),
        (
            [1, ["chance", 4, 0]],
            {"range": (0, 4), "first": "min"},
            "no less than 1/2 × 4 + 1/2 × 0 = 2",
        ),
        ([4, ["chance", 1, 2]], {"range": (0, 4)}, "so B's 2 leaves cannot matter (a tie)."),
        (["chance", [4, 1]], {"range": (0, 4)}, "already has 4, and no leaf can beat that"),
        (
            KORF,
            {"players": 3, "sum": 9},
            "7 of the 9, which leaves player 1 at most 2, and player 1 can get 3 at A",
        ),
        (KORF, {"players": 3, "sum": 9}, "PLAYER 2 C = (1 ≥7 1)"),
        ([[9, 0], [1, 1]], {"players": 2, "sum": 9}, "9 of the 9, which is all that there is"),
        ([":moves", ["l", "r"], ["A", 1, 2], ["x", 0]], {}, "variation is B, A, 1, by l."),
    ],
)
def test_sentences(tree, options, words):
    assert words in str(pysearch.explain(tree, **options))


def test_intervals_are_russell_and_norvigs():
    shown = frames(Record(AIMA), intervals=True)
    notes = [[s.text for s in frame.shapes if s.role == "window"][:-1] for frame in shown]
    assert notes[2] == ["[−∞, ∞]", "[−∞, 3]"]
    assert ["[3, 14]", "[3, 3]", "[−∞, 2]", "[−∞, 14]"] in notes
    assert notes[-1] == ["[3, 3]", "[3, 3]", "[−∞, 2]", "[2, 2]"]


def test_no_caption_gives_no_answer_in_words():
    explanation = pysearch.explain(AIMA, caption=False)
    for shown in explanation.svg(), explanation.tikz(), explanation.text():
        assert "The value is" not in shown
        assert "cannot matter" not in shown


def test_frames_share_one_layout_and_reveal_one_step_each(tmp_path):
    explanation = pysearch.explain(DICE, range=(-2, 2))
    explanation.save(tmp_path / "t.svg", steps=True)
    shown = [path.read_text("utf-8") for path in sorted(tmp_path.glob("t-step-*.svg"))]
    assert len(shown) == len(explanation.events)
    assert len({frame.partition("\n")[0] for frame in shown}) == 1
    assert len({tuple(re.findall(r'<polygon .*points="(.*)"', frame)) for frame in shown}) == 1
    unread = [len(texts(frame, "number unread")) for frame in shown]
    assert (unread[0], unread[-1], sorted(unread, reverse=True)) == (8, 3, unread)


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_a_pdf_needs_no_fonts_and_keeps_names_as_text(tmp_path, monkeypatch):
    monkeypatch.setattr(typesetting, "_fonts", lambda: typst.Fonts(include_system_fonts=False))
    explanation = pysearch.explain(AIMA, name='#panic("x")')
    explanation.save(tmp_path / "t.pdf", steps=True)
    text = subprocess.check_output(["pdftotext", tmp_path / "t.pdf", "-"], encoding="utf-8")
    assert text.count("\f") == len(explanation.events)
    assert all(words in text for words in ("α=−∞", "β=∞", "≤2", '#panic("x")'))


def test_a_png_is_twice_the_pictures_size_until_that_is_too_large():
    [image] = pysearch.explain(AIMA).files("t.png").values()
    drawn = picture(Record(AIMA))
    assert struct.unpack(">II", image[16:24]) == (2 * drawn.width, 2 * drawn.height)
    with pytest.raises(pysearch.Error, match="too large for a PNG"):
        pysearch.explain(list(range(2000))).files("t.png")


def printing(text):
    return type("Board", (Race,), {"__str__": lambda self: text})(1)


@pytest.mark.parametrize(
    ("text", "lines", "is_grid"),
    [
        ("3 X . .\n2 . O .\n1 . . .\n  a b c", ["X..", ".O.", "..."], True),
        (". .\nX O\n1 2", ["..", "XO"], True),
        ("X..\n.O.\n...", ["X..", ".O.", "..."], True),
        ("1 2 3", ["1 2 3"], False),
        ("\x1b[1m 4 4\x1b[0m\n0\x07 0", [" 4 4", "0? 0"], False),
    ],
)
def test_boards(text, lines, is_grid):
    assert board_of(printing(text)) == (lines, is_grid)


def test_a_games_picture_has_its_boards_and_moves():
    svg = pysearch.explain(printing("X O\n. X"), depth=1).svg()
    assert (texts(svg, "mark"), texts(svg, "mark second")) == (["X", "X"], ["O"])
    assert texts(svg, "move") == ["1"]


def test_names_and_labels_stay_text():
    nasty = "x</text><script>\\input{y}&\x1b[2J"
    explanation = pysearch.explain([nasty, ":moves", [nasty], [nasty, 1]])
    assert texts(explanation.svg(), "tag") == [nasty.replace("\x1b", "?")] * 2
    assert texts(explanation.svg(), "move") == [nasty.replace("\x1b", "?")]
    assert "</text><script>" not in explanation.html()
    assert "\\input" not in explanation.tikz()
    assert "\x1b" not in explanation.text(steps=True)


searches = st.tuples(rich_trees(depth=3).map(rich), st.sampled_from([{}, {"range": (-4, 4)}])) | (
    st.tuples(
        payoff_trees.map(rich).map(with_payoffs),
        st.sampled_from([{"fail": "soft"}, {"fail": "soft", "sum": 6}]),
    )
)


@settings(max_examples=40)
@given(searches, conventions, st.booleans())
def test_any_rich_search_renders_with_nothing_overlapping(search, rules, blank):
    tree, options = search
    record = Record(replace(tree, name="a long name"), conventions=replace(rules, **options))
    files = {suffix: render([record], suffix, Look(blank=blank)) for suffix in WRITTEN}
    ElementTree.fromstring(files[".svg"])
    assert files[".tex"].isascii()
    json.loads(files[".json"], parse_constant=pytest.fail)
    solid = [
        extent(Box("", s.x - s.radius, s.y - s.radius, 32, 32) if type(s) is Circle else s)
        for s in picture(record, blank).shapes
        if not s.role.startswith(("edge", "strike", "name", "number"))
    ]
    assert not [pair for pair in combinations(solid, 2) if overlap(*pair)]
