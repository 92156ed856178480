"""The threshold is set on the picture, by a mouse, a finger or the keys."""

import zipfile

import pytest
from playwright.sync_api import expect

from authorship.workspace import models
from tests.browser.actions import choose, download, link, open_link, rest, unanswered, until, visit


@pytest.fixture
def tuned(page, address, workspace, sample_model):
    """Opens the page. Gives the threshold that is stored for a size of case."""
    model = workspace.add_model(sample_model, "town")
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, address, "threshold", model=model)
    return lambda size=1: (models.tuned_rule(workspace, model) or sample_model.rule).for_size(size).threshold


def picture(page, name):
    return page.locator(f"[data-picture={name}]")


def place(page, share):
    """Of a chance on the right picture, as a reader finds it: by the labels of the axis."""
    picture(page, "chances").scroll_into_view_if_needed()
    labels = (picture(page, "chances").get_by_text(end, exact=True).bounding_box() for end in ("0%", "100%"))
    (low, y), (high, _) = ((box["x"] + box["width"] / 2, box["y"]) for box in labels)
    return {"x": low + share * (high - low), "y": y - 60}


def test_a_click_on_the_curve_sets_the_threshold_there_and_on_attribute(page, tuned):
    page.mouse.click(**place(page, 0.6))
    rest(page)
    diamond = picture(page, "curve").locator(".aw-marker path").last.bounding_box()
    page.mouse.click(**place(page, 0.95))
    rest(page)
    page.mouse.click(diamond["x"] + diamond["width"] / 2, diamond["y"] + diamond["height"] / 2)
    rest(page)
    assert tuned() == pytest.approx(0.6, abs=0.03)
    expect(page.locator(".stSlider").first).to_contain_text(f"{tuned():.1%}")
    open_link(page, "Attribute")
    expect(page.locator(".stSlider").first).to_contain_text(f"{tuned():.1%}")


def test_the_line_follows_a_drag_and_the_arrow_keys(page, tuned):
    start, middle, end = (place(page, share) for share in (0.9, 0.7, 0.5))
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**middle, steps=8)
    expect(page.get_by_text("at a chance of 70.0%")).to_be_visible()
    page.mouse.move(**end, steps=8)
    page.mouse.up()
    expect(page.get_by_text("at a chance of 50.0%")).to_be_visible()
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(page.get_by_text("at a chance of 53.0%")).to_be_visible()


def test_a_release_during_a_redraw_saves_the_place_of_the_pointer(page, tuned):
    """The release comes at the very moment at which the answer to the press replaces the picture."""
    release = """(frame, { x, y }) => { window.released = new Promise((done) => {
        new MutationObserver((_, observer) => {
            observer.disconnect();
            const pointer = { bubbles: true, pointerId: 1, pointerType: "mouse", clientX: x, clientY: y };
            done(frame.dispatchEvent(new PointerEvent("pointerup", pointer)));
        }).observe(frame, { childList: true, subtree: true });
    }) }"""
    for share in (0.8, 0.6, 0.7):
        spot = place(page, share)
        picture(page, "chances").evaluate(release, spot)
        page.mouse.move(**spot)
        page.mouse.down()
        page.evaluate("window.released")
        rest(page)
        assert tuned() == share
        page.mouse.up()


def test_a_finger_drags_sideways_and_scrolls_up_and_down(page, tuned):
    page.set_viewport_size({"width": 390, "height": 800})
    screen = page.context.new_cdp_session(page)
    screen.send("Emulation.setTouchEmulationEnabled", {"enabled": True})
    expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport()

    def swipe(start, across, down):
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [start]})
        for step in range(1, 9):
            point = {"x": start["x"] + across * step / 8, "y": start["y"] + down * step / 8}
            screen.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        rest(page)

    start, end = place(page, 0.9), place(page, 0.4)
    swipe(start, end["x"] - start["x"], 0)
    assert tuned() == pytest.approx(0.4, abs=0.006)
    start, top = place(page, 0.9), picture(page, "chances").bounding_box()["y"]
    swipe(start, 0, 120)
    until(page, lambda: picture(page, "chances").bounding_box()["y"] > top + 50)
    assert tuned() == pytest.approx(0.4, abs=0.006)


@pytest.mark.parametrize("way", ["link", "refresh"])
def test_leaving_just_after_a_drag_keeps_its_value(page, address, tuned, way):
    start, end = place(page, 0.9), place(page, 0.6)
    with unanswered(address):
        page.mouse.move(**start)
        page.mouse.down()
        page.mouse.move(**end, steps=8)
        page.mouse.up()
        if way == "link":
            link(page, "Demo").click()
    if way == "link":
        expect(page.locator("h1")).to_have_text("Demo")
    else:
        page.reload()
    until(page, lambda: tuned() == 0.6)


def test_a_threshold_for_many_messages_leaves_that_for_one(page, tuned, sample_model):
    size, first = sample_model.case_sizes[-1], page.locator(".stSlider").first.inner_text()
    choose(page, "Size of the case", f"{size} messages")
    page.mouse.click(**place(page, 0.3))
    choose(page, "Size of the case", "Single messages")
    assert (tuned(size), tuned(1)) == (0.3, None)
    expect(page.locator(".stSlider").first).to_have_text(first, use_inner_text=True)
    with zipfile.ZipFile(download(page, "Download the pictures").path()) as archive:
        assert archive.read("curve.csv").count(b"\n") > 10 and b"Strangers" in archive.read("chances.svg")
