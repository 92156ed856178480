"""The answer follows the typing, and the threshold is set on the picture."""

import pytest
from playwright.sync_api import expect

from authorship.workspace import models
from authorship.workspace.sample import OPENING
from tests.browser.actions import headline, in_address, open_link, rest, visit

TYPED = ("Ever so windy at the bus stop dear... <b>my hat</b> has gone on ahead!! " * 3)[:200]


@pytest.fixture
def model(workspace, sample_model):
    return workspace.add_model(sample_model, "town", sample=True, corpus_version=1)


@pytest.fixture
def box(page, address, model):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, address, "attribute", model=model)
    return page.get_by_role("textbox", name="The message")


@pytest.mark.parametrize("delay", [0, 55])
def test_quick_typing_arrives_whole_and_is_stored_once_it_is_over(page, workspace, box, delay):
    """At 55 ms, answers come back between the keys."""
    box.press_sequentially(TYPED, delay=delay)
    expect(page.locator(".aw-message")).to_have_text(TYPED)
    expect(box).to_have_value(TYPED)
    expect(box).to_be_focused()
    page.wait_for_url("**question=**")
    assert len(workspace.questions.all()) <= 3
    page.wait_for_timeout(2500)
    page.reload()
    expect(box).to_have_value(TYPED)


def test_deleting_a_habit_moves_the_answer_but_not_the_cursor(page, box):
    box.fill(OPENING)
    expect(headline(page)).to_have_text("nanna_quibble")
    for shown in (box, headline(page), *map(page.locator, (".aw-bars", ".aw-message", ".stSlider >> nth=0"))):
        expect(shown).to_be_in_viewport(ratio=0.99)
    end = OPENING.index(" my hat")
    box.evaluate("(box, end) => box.setSelectionRange(end, end)", end)
    before = page.locator(".aw-bars").inner_text()
    for _ in " dear...":
        box.press("Backspace", delay=80)
    expect(page.locator(".aw-message")).to_have_text(OPENING.replace(" dear...", ""))
    expect(page.locator(".aw-bars")).not_to_have_text(before, use_inner_text=True)
    page.wait_for_url("**question=**")
    rest(page)
    assert box.evaluate("box => box.selectionStart") == end - len(" dear...")


def test_a_draft_survives_a_change_of_page(page, box):
    box.press_sequentially("off to the shop")
    open_link(page, "Threshold")
    assert in_address(page, "question")
    open_link(page, "Attribute")
    expect(box).to_have_value("off to the shop")


def test_a_click_on_the_curve_sets_the_threshold_there_and_on_attribute(
    page, address, workspace, model, sample_model
):
    visit(page, address, "threshold", model=model)
    plot, wanted = (
        page.locator(".st-key-tune-curve .nsewdrag"),
        sample_model.operating_point(sample_model.rule.changed(threshold=0.6)),
    )
    low, high = page.locator(".st-key-tune-curve .js-plotly-plot").evaluate("plot => plot.layout.yaxis.range")
    area = plot.bounding_box()
    page.mouse.click(
        area["x"] + area["width"] * wanted.recall.value,
        area["y"] + area["height"] * (high - wanted.precision.value) / (high - low),
    )
    expect(page.get_by_text("or more, set by hand")).to_be_visible()
    threshold = models.tuned_rule(workspace, model).threshold
    assert threshold == pytest.approx(0.6, abs=0.03)
    expect(page.locator(".stSlider").first).to_contain_text(f"{threshold:.1%}")
    open_link(page, "Attribute")
    expect(page.locator(".stSlider").first).to_contain_text(f"{threshold:.1%}")


def test_the_line_follows_a_drag_and_the_arrow_keys(page, address, model):
    visit(page, address, "threshold", model=model)
    rest(page)
    area = page.locator(".st-key-tune-chances .nsewdrag").bounding_box()
    page.mouse.move(area["x"] + 0.9 * area["width"], area["y"] + 60)
    page.mouse.down()
    page.mouse.move(area["x"] + 0.7 * area["width"], area["y"] + 60, steps=8)
    expect(page.get_by_text("at a chance of 70.0%")).to_be_visible()
    page.mouse.move(area["x"] + 0.5 * area["width"], area["y"] + 60, steps=8)
    page.mouse.up()
    expect(page.get_by_text("at a chance of 50.0%")).to_be_visible()
    for _ in range(3):
        page.locator(".st-key-tune-chances").press("ArrowRight")
    expect(page.get_by_text("at a chance of 53.0%")).to_be_visible()


def test_presenting_has_no_sidebar(page, address, model):
    visit(page, address, "demo", model=model)
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
