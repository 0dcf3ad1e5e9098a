"""The page, in headless Chromium, offline, with real clicks, keys and touches."""

import shutil
import subprocess
from fractions import Fraction
from itertools import combinations

import pytest

import pysearch
from lisp.notation import rich
from pysearch.games import TicTacToe
from pysearch.render.formats import Look, render
from pysearch.render.page import page as page_of
from pysearch.trees.exercises.generators import uniform
from pysearch.trees.positions import Proven
from pysearch.trees.record import Record
from pysearch.trees.unknown import Cases
from tests import browsers
from tests.browsers import expect, phone, press, touch

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
CUT = "MIN node C already has 2, and MAX can get 3 at A, so C's other 2 leaves cannot matter."
TREE33 = pysearch.explain(uniform(3, 3), name="tree33").html()
SHEET = [Record(AIMA, name="first"), Record([[1, 2], [0, 4]], name="second")]


@pytest.fixture(scope="module")
def browser():
    with browsers.chromium() as chromium:
        yield chromium


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page, and see afterwards that it raised no error and asked for nothing else."""
    file, pages, faults = tmp_path / "page.html", [], []

    def open_page(html=None, **device):
        file.write_text(html or pysearch.explain(AIMA).html(), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **device))
        page.set_default_timeout(10_000)
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def struck(page):
    return page.locator(".struck .number").all_text_contents()


def check(page):
    press(page, "Check")
    return page.locator(".verdict").inner_text()


def test_stepping_by_button_key_and_slider(visit):
    page = visit()
    reason, position = page.locator(".reason"), page.locator(".position")
    for name in "Forward", "Forward", "Forward", "Back":
        press(page, name)
    expect(reason).to_have_text("Enter MIN node B with α=−∞ β=∞.")
    page.keyboard.press("c")
    expect(reason).to_have_text(CUT)
    expect(page.locator(".bounds dd")).to_have_text(["C", "3", "2", "4 of 9"])
    expect(page.locator(".unread .number")).to_have_text(["4", "6"])
    expect(page.locator(".cause .name")).to_have_text("A")
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".struck")).to_have_count(0)
    page.keyboard.press("End")
    expect(reason).to_have_text("The value is 3, with 7 of 9 leaves read.")
    expect(page.locator(".value")).to_have_text(["3", "3", "≤2", "2"])
    expect(page.locator(".principal text:is(.name, .number)")).to_have_text(["A", "B", "3"])
    press(page, CUT)
    expect(position).to_have_text("12 / 22")
    page.get_by_role("slider").click(position={"x": 2, "y": 14})
    expect(position).to_have_text("0 / 22")
    page.keyboard.press("ArrowRight")
    expect(position).to_have_text("1 / 22")


def test_playing_pausing_and_ending(visit):
    page = visit()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    press(page, "Play")
    page.clock.run_for(2000)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    expect(page.locator(".position")).to_have_text("3 / 22")
    page.keyboard.press("Space")
    page.clock.run_for(60_000)
    expect(page.locator(".reason")).to_contain_text("The value is 3")
    expect(page.locator("[data-do=play]")).to_have_text("Play")


def test_panning_and_zooming(visit):
    page = visit()
    press(page, "Practice")
    leaf = page.get_by_label("Cut the leaf 12 under B")
    start = leaf.bounding_box()
    leaf.hover()
    page.mouse.down()
    page.mouse.move(start["x"] + start["width"] / 2 + 90, start["y"], steps=3)
    page.mouse.up()
    assert leaf.bounding_box()["x"] == pytest.approx(start["x"] + 90, abs=2)
    expect(leaf).not_to_be_checked()
    page.mouse.wheel(0, -200)
    page.wait_for_function("!document.querySelector('.canvas').style.transform.includes('(1.7)')")
    assert leaf.bounding_box()["width"] > start["width"] * 1.2
    press(page, "Fit")
    assert leaf.bounding_box() == pytest.approx(start)
    page.keyboard.press("-")
    assert leaf.bounding_box()["width"] < start["width"]


def test_practice_shows_each_first_mistake_and_why(visit):
    page = visit()
    press(page, "Practice")
    assert page.locator(".value").all_text_contents() == [""] * 4
    page.get_by_label("Cut the leaf 12 under B").click()
    assert "12 under B should not be cut. MIN node B has 3 so far, which is above α" in check(page)
    page.get_by_label("Cut the leaf 12 under B").press("Space")
    assert "B has no value yet" in check(page)
    page.get_by_label("Value of B").fill("12")
    assert "B is not 12. B returns 3, the least" in check(page)
    page.get_by_label("Value of B").fill(" 3.0")
    page.get_by_label("Cut the leaf 4 under C").click()
    assert check(page) == f"First mistake: the leaf 6 under C should be cut. {CUT}"
    press(page, "Show me")
    expect(page.locator(".reason")).to_have_text(CUT)
    press(page, "Practice")
    page.mouse.click(*middle(page.locator("[data-branch='9'] .edge")))
    page.get_by_label("Value of C").fill(">=2")
    assert "C is not ≥2" in check(page)
    for name, value in ("C", "<=2"), ("D", "2"), ("A", "3"):
        page.get_by_label(f"Value of {name}").fill(value)
    assert check(page).startswith("All correct.")
    press(page, "Clear")
    assert "B has no value yet" in check(page)


def test_practice_with_unread_nodes_and_awkward_numbers(visit):
    huge = 10**70 + 1
    page = visit(pysearch.explain([[Fraction(-1, 2)], [-huge, [1, 2]]]).html())
    press(page, "Practice")
    for name, value in ("A", "-1/2"), ("B", "-0.5"), ("C", str(1 - huge)), ("D", "2"):
        page.get_by_label(f"Value of {name}").fill(value)
    page.get_by_label("Cut node D").press("Enter")
    assert "D is never reached" in check(page)
    page.get_by_label("Value of D").fill("")
    assert "C is not" in check(page)
    page.get_by_label("Value of C").fill(str(-huge))
    assert check(page).startswith("All correct.")


def test_on_a_phone_in_the_dark(visit):
    page = visit(pysearch.explain(uniform(5, 3)).html(), color_scheme="dark", **phone(375, 667))
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 22, 31)")
    for control in page.locator("button:visible, .reason, [type=range]").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 375 - box["width"] and 0 <= box["y"] <= 667 - box["height"]
    page.get_by_role("button", name="Practice").tap()
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_label("Value of G")).to_be_in_viewport(ratio=1)
    leaf = page.get_by_label("Cut the leaf 1 under G")
    leaf.tap()
    expect(leaf).to_be_checked()

    width = leaf.bounding_box()["width"]
    touch(page, *([(180 - spread, 150), (180 + spread, 150)] for spread in (30, 45, 60)))
    assert leaf.bounding_box()["width"] == pytest.approx(2 * width, rel=0.1)


def test_a_name_stays_text(visit):
    name = "</script></title><img src=x onerror=fail()><!--$script"
    page = visit(pysearch.explain(5, name=name).html())
    expect(page.locator(".title")).to_have_text(name)
    expect(page).to_have_title(name)
    press(page, "End")
    expect(page.locator(".reason")).to_contain_text("The value is 5")


def test_a_blank_sheet_can_be_marked_but_not_checked(visit):
    page = visit(render(SHEET, ".html", Look(blank=True)))
    page.get_by_role("combobox").select_option("second")
    expect(page.get_by_role("heading", level=1)).to_have_text("second")
    page.get_by_role("checkbox", name="Cut the leaf 4 under C").click()
    expect(page.locator(".struck .strike").first).to_be_visible()
    expect(page.get_by_role("button", name="Check")).to_have_count(0)


def test_a_second_tap_on_check_erases_nothing_and_clear_can_be_undone(visit):
    page = visit(**phone(390, 720))
    press(page, "Practice")
    page.get_by_label("Value of B").fill("12")
    box = page.get_by_role("button", name="Check").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] - 3, box["y"] + 20)
        expect(page.locator(".verdict")).to_contain_text("B is not 12")
    assert page.get_by_role("button", name="Check").bounding_box() == box
    press(page, "Clear")
    expect(page.get_by_label("Value of B")).to_have_value("")
    page.reload()
    press(page, "Undo")
    expect(page.get_by_label("Value of B")).to_have_value("12")


def test_work_survives_a_reload_and_belongs_to_its_own_tree(visit, tmp_path):
    page = visit()
    press(page, "Practice")
    page.get_by_label("Value of B").fill("3")
    page.get_by_label("Cut the leaf 4 under C").click()
    page.reload()
    expect(page.get_by_label("Value of B")).to_have_value("3")
    assert struck(page) == ["4"]
    (tmp_path / "page.html").write_text(pysearch.explain(AIMA[::-1]).html(), encoding="utf-8")
    page.reload()
    press(page, "Practice")
    expect(page.get_by_label("Value of B")).to_have_value("")


def test_a_browser_that_keeps_nothing_is_told_of(visit):
    page = visit()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    press(page, "Practice")
    page.get_by_label("Value of B").fill("3")
    expect(page.get_by_role("alert")).to_contain_text("will not keep your work")
    assert "should be cut" in check(page)


def test_a_worked_sheet_prints_its_task_cuts_and_values(visit):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not on the PATH")
    page = visit(page_of(SHEET, blank=True))
    page.get_by_role("textbox", name="Value of B").fill("<=71")
    page.get_by_role("checkbox", name="Cut the leaf 6 under C").click()
    text = subprocess.check_output(["pdftotext", "-", "-"], input=page.pdf()).decode()
    assert all(part in text for part in ["first", "second", "Strike the branches", "≤71"])
    page.emulate_media(media="print")
    expect(page.locator(".struck .strike").first).to_be_visible()


def test_a_sheet_is_handed_in_as_a_copy_that_holds_the_work(visit, tmp_path):
    name = "Zoë </script><img src=x onerror=fail()>"
    page = visit(page_of(SHEET, blank=True))
    page.get_by_role("combobox").select_option("second")
    page.get_by_role("textbox", name="Value of B").fill("1")
    page.get_by_role("checkbox", name="Cut the leaf 4 under C").click()
    press(page, "Hand in")
    page.get_by_label("Your name").fill(name)
    with page.expect_download() as saved:
        press(page, "Save a copy")
    copy = saved.value.path().read_text(encoding="utf-8")
    assert '"steps"' not in copy

    marker = visit(copy)
    marker.get_by_role("combobox").select_option("second")
    expect(marker.locator(".student:visible")).to_have_text(name)
    expect(marker.get_by_role("textbox", name="Value of B")).to_have_value("1")
    assert struck(marker) == ["4"]
    assert marker.evaluate("localStorage.length") == 0


def test_a_sheet_for_practice_opens_blank_and_checks_itself(visit):
    page = visit(page_of(SHEET[:1], blank=True, practice=True))
    assert "B has no value yet" in check(page)
    expect(page.get_by_role("button", name="Hand in")).to_have_count(0)


@pytest.mark.parametrize("size", [(360, 640), (844, 340)])
def test_on_a_small_screen_no_button_covers_the_tree(visit, size):
    page = visit(TREE33, **phone(*size))
    press(page, "Practice")
    stage = page.locator(".stage").bounding_box()
    for button in page.locator("button:visible").all():
        expect(button).to_be_in_viewport(ratio=1)
        box = button.bounding_box()
        assert any(
            box[at] >= stage[at] + stage[length] or box[at] + box[length] <= stage[at]
            for at, length in [("x", "width"), ("y", "height")]
        )
    page.get_by_label("Value of A").tap()
    expect(page.get_by_label("Value of A")).to_be_focused()


def test_a_wide_tree_on_a_phone_is_legible_and_forgives_a_slip(visit):
    page = visit(TREE33, **phone(390, 720))
    scale = "document.querySelector('.canvas svg').getScreenCTM().a"
    assert 11 * page.evaluate(scale) >= 12  # the smallest text
    expect(page.get_by_text("Drag to see the rest")).to_be_visible()
    press(page, "Practice")
    leaves = [page.get_by_label(f"Cut the leaf {n} under I") for n in (13, 14)]
    (left, _), (x, y) = map(middle, leaves)
    assert x - left >= 44
    touch(page, [(200, 300)], [(200, 250)], [(200, 200)])
    assert middle(leaves[1]) == pytest.approx((x, y - 100), abs=2)
    assert struck(page) == []
    touch(page, [(x, y - 76)], [(x + 9, y - 74)])  # just under the leaf
    expect(leaves[1]).to_be_checked()
    expect(page.get_by_text("Drag to see the rest")).to_be_hidden()


def test_a_click_halfway_down_a_branch_marks_that_branch(visit):
    page = visit(pysearch.explain(uniform(6, 2)).html())
    press(page, "Practice")
    for leaf in range(1, 7):
        page.mouse.click(*middle(page.locator(f"[data-branch='{6 + leaf}'] .edge")))
        assert struck(page) == [str(n) for n in range(1, leaf + 1)]


def test_a_bound_is_not_exact_and_bad_notation_gets_a_hint(visit):
    page = visit(TREE33)
    press(page, "Practice")
    page.get_by_label("Value of E").fill("= 3")
    for leaf in 5, 6:
        page.get_by_label(f"Cut the leaf {leaf} under F").click()
    for typed, verdict in [
        ("=4", "F is only known to be ≥4"),
        ("=>4", "cannot be read. Write a number, such as 4, −1.5 or 7/2, or a bound"),
        (">4", "cannot be read"),
        ("<=4", "F is not ≤4"),
        (">= 4", "under G should be cut"),
        ("4", "under G should be cut"),
    ]:
        page.get_by_label("Value of F").fill(typed)
        assert verdict in check(page)


def test_a_clicker_the_next_cut_and_the_list_that_follows(visit):
    page = visit(pysearch.explain(uniform(4, 3)).html())
    for key in "PageDown", "PageDown", "PageDown", "PageUp":
        page.keyboard.press(key)
    expect(page.locator(".position")).to_contain_text("2 /")
    expect(page.get_by_role("list", name="Key").get_by_role("listitem")).to_have_text(
        ["MAX", "MIN"]
    )
    for _ in range(10):
        press(page, "Next cut")
    cuts = page.locator(".cuts li:visible")
    expect(cuts).to_have_count(10)
    expect(cuts.last).to_be_in_viewport(ratio=0.9)
    expect(cuts.first).not_to_be_in_viewport()


def test_focus_and_the_choice_survive_choosing_an_exercise(visit):
    page = visit(page_of(SHEET, blank=True))
    page.get_by_role("combobox").focus()
    page.keyboard.press("ArrowDown")
    expect(page.get_by_role("combobox")).to_be_focused()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("second")


def test_chance_is_replayed_and_its_averages_may_be_rounded(visit):
    page = visit(pysearch.explain(["A", ":moves", ["l", "r"], ["chance", 1, 2, 4], 2]).html())
    expect(page.get_by_role("listitem")).to_have_text(["MAX", "chance"])
    press(page, "End")
    expect(page.locator(".value")).to_have_text(["7/3", "7/3"])
    press(page, "Practice")
    page.get_by_label("Value of A").fill("14/6")
    for typed, verdict in ("2.3", "is not 2.3"), ("2.34", "is not"), ("2.33", "All correct"):
        page.get_by_label("Value of B").fill(typed)
        assert verdict in check(page)


def test_three_players_are_replayed_and_practised(visit):
    tree = [[[7, 1, 1], [8, 0, 1]], [[1, 7, 1], [2, 3, 4]]]
    page = visit(pysearch.explain(tree, players=3, sum=9).html())
    press(page, "End")
    expect(page.locator(".window")).to_have_text(["P1", "P2", "P2"])
    expect(page.locator(".value")).to_have_text(["(7 1 1)", "(7 1 1)", "(1 ≥7 1)"])
    press(page, "Practice")
    page.get_by_label("Cut the leaf (2 3 4) under C").click()
    for name, typed in ("A", "7"), ("B", "[7, 1, 1]"), ("C", "1 7 1"):
        page.get_by_label(f"Value of {name}").fill(typed)
    assert "a number for each player" in check(page)
    page.get_by_label("Value of A").fill("7,1,1")
    assert "All correct" in check(page)


def test_a_games_own_tree_is_practised_in_wins_and_losses(visit):
    page = visit(pysearch.explain(TicTacToe(), depth=1).html(), color_scheme="dark")
    expect(page.locator(".board").first).to_have_css("fill", "rgb(17, 22, 31)")
    page = visit(page_of([Record([5, Proven.of(1)])]))
    press(page, "Practice")
    for typed, verdict in ("1", "is not 1"), ("loss", "is not loss"), ("Win", "All correct"):
        page.get_by_label("Value of A").fill(typed)
        assert verdict in check(page)


def test_a_sheet_with_an_unknown_leaf_takes_an_answer_in_words(visit):
    page = visit(page_of([Cases(rich([3, ["?", 4]])).question], blank=True))
    page.get_by_label("Your answer").fill("? ≤ 3: the 4 is cut")
    page.reload()
    page.emulate_media(media="print")
    expect(page.get_by_text("? ≤ 3: the 4 is cut").last).to_be_visible()


def test_in_firefox(tmp_path):
    (file := tmp_path / "page.html").write_text(TREE33, encoding="utf-8")
    with browsers.firefox(tmp_path) as firefox:
        firefox.go(file.as_uri())
        firefox.click("[data-do=nextCut]")
        firefox.wait_for(".reason", "MAX node F already has 4")
        firefox.click("[data-enter=practise]")
        firefox.type("[aria-label='Value of E']", "3")
        firefox.click("[aria-label='Cut the leaf 5 under F']")
        firefox.click("[data-branch='18'] .edge", pointer="touch")
        firefox.type("[aria-label='Value of F']", "=4")
        firefox.go(file.as_uri())
        firefox.click("[data-do=check]")
        firefox.wait_for(".verdict", "F is only known to be ≥4")


def test_no_text_overlaps_in_a_real_font(visit):
    tree = [[10**25, Fraction(-22, 7), [1.5e-9, -123456789]], -3.25, uniform(4, 3)]
    page = visit(f"<meta charset=utf-8>{pysearch.explain(tree, name='Wide').svg()}")
    boxes = page.locator("text").evaluate_all(
        "all => all.map(t => t.getBoundingClientRect())"
        ".map(box => [box.left, box.top + 1, box.right, box.bottom - 1])"
    )
    assert len(boxes) > 100
    for a, b in combinations(boxes, 2):
        assert a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
