"""The page, in headless Chromium, offline, with real clicks and keys."""

import shutil
from fractions import Fraction
from itertools import combinations

import pytest

import pysearch
from pysearch.render.formats import render
from pysearch.trees.generators import uniform
from pysearch.trees.record import Record

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

AIMA = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
CUT = "MIN node C already has 2, and MAX can get 3 at A, so C's other 2 leaves cannot matter."
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=chromium, args=["--disable-background-networking"]
        )


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page, and see afterwards that it raised no error and asked for nothing else."""
    file, pages, faults = tmp_path / "page.html", [], []

    def open_page(html=None, **device):
        file.write_text(html or pysearch.explain(AIMA).html(), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **device))
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == file.as_uri() or faults.append(request))
        page.goto(file.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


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
    edge = page.locator("[data-branch='9'] .target").bounding_box()
    page.mouse.click(edge["x"] + edge["width"] / 2, edge["y"] + edge["height"] / 2)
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
    page = visit(pysearch.explain(uniform(5, 3)).html(), color_scheme="dark", **PHONE)
    expect(page.locator("body")).to_have_css("background-color", "rgb(17, 22, 31)")
    for control in page.locator("button:visible, .reason, [type=range]").all():
        box = control.bounding_box()
        assert 0 <= box["x"] <= 375 - box["width"] and 0 <= box["y"] <= 667 - box["height"]
    page.get_by_role("button", name="Practice").tap()
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_label("Value of G")).to_be_in_viewport(ratio=1)
    leaf = page.get_by_label("Cut the leaf 7 under H")
    leaf.tap()
    expect(leaf).to_be_checked()

    width, touch = leaf.bounding_box()["width"], page.context.new_cdp_session(page)
    for kind, spread in ("touchStart", 30), ("touchMove", 45), ("touchMove", 60):
        fingers = [{"x": 180 + side * spread, "y": 150} for side in (-1, 1)]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert leaf.bounding_box()["width"] == pytest.approx(2 * width, rel=0.1)


def test_a_name_stays_text(visit):
    name = "</script></title><img src=x onerror=fail()><!--$script"
    page = visit(pysearch.explain(5, name=name).html())
    expect(page.locator("h1")).to_have_text(name)
    expect(page).to_have_title(name)
    press(page, "End")
    expect(page.locator(".reason")).to_contain_text("The value is 5")


def test_a_blank_sheet_can_be_marked_but_not_checked(visit):
    records = [Record(AIMA, name="first"), Record([[1, 2], [0, 4]], name="second")]
    page = visit(render(records, ".html", blank=True))
    page.get_by_role("combobox").select_option("second")
    expect(page.get_by_role("heading", level=1)).to_have_text("second")
    page.get_by_role("checkbox", name="Cut the leaf 4 under C").click()
    expect(page.locator(".open .struck .strike").first).to_be_visible()
    expect(page.get_by_role("button", name="Check")).to_have_count(0)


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
