"""A hurried user on a slow computer: clicks come before the page has drawn, sent or heard the last one."""

import zipfile

import pytest
from playwright.sync_api import expect

from authorship.workspace.sample import add_sample
from tests.browser.actions import (
    button,
    click_row,
    download,
    in_address,
    link,
    rest,
    row_spot,
    rows_of,
    subject,
    unanswered,
    visit,
)


@pytest.fixture
def accounts(page, address, workspace):
    """The names in a table beside which a button excludes the open one."""
    page.set_viewport_size({"width": 1280, "height": 1100})
    visit(page, address, "", corpus=add_sample(workspace), section="Bots and feeds")
    names = page.locator('[class*="st-key-pick-accounts-"] tbody td:first-child')
    expect(names.first).to_be_attached()
    return names.all_text_contents()


def row(page, place):
    box, spot = rows_of(page, "accounts").bounding_box(), row_spot(place)
    return {"x": box["x"] + spot["x"], "y": box["y"] + spot["y"]}


def middle(target):
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def click_at_once(page, *spots):
    """With no move of the pointer before each press, as when the browser has had no time to draw one."""
    mouse = page.context.new_cdp_session(page)
    for spot in spots:
        for kind in ("mousePressed", "mouseReleased"):
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "button": "left", "clickCount": 1, **spot})


def opened(page):
    return page.locator(".st-key-opened-row .stHtml").first


def test_a_table_takes_a_click_before_it_has_seen_the_pointer(page, accounts):
    page.locator("h1").hover()
    rest(page)
    click_at_once(page, row(page, 3))
    expect(opened(page)).to_have_text(accounts[3])


def test_a_click_that_is_given_again_does_not_overtake_a_later_one(page, accounts):
    frames = page.evaluate_handle("""() => {
        const frames = { request: requestAnimationFrame, held: [] };
        requestAnimationFrame = (draw) => frames.held.push(draw);
        return frames;
    }""")
    click_at_once(page, row(page, 3))
    frames.evaluate("(frames) => { requestAnimationFrame = frames.request; }")
    click_row(page, "accounts", 5)
    expect(opened(page)).to_have_text(accounts[5])
    frames.evaluate("(frames) => frames.held.forEach((draw) => draw())")
    page.wait_for_timeout(500)  # A table would have sent its row by now.
    rest(page)
    assert opened(page).inner_text() == accounts[5]


def test_a_button_clicked_just_after_a_row_acts_on_that_row(page, address, workspace, accounts):
    spots = row(page, 3), middle(button(page, "Exclude this account"))
    with unanswered(address):
        click_at_once(page, *spots)
        page.wait_for_timeout(1000)  # The app is held for longer than the browser waits for a run to begin.
    expect(subject(page)).to_contain_text("v2 of")
    rest(page)
    assert set(accounts) - set(workspace.corpus(in_address(page, "corpus")).authors) == {accounts[3]}


def test_a_waiting_click_is_not_passed_on_to_a_later_row(page, address, workspace, accounts):
    spots = row(page, 3), middle(button(page, "Exclude this account")), row(page, 5)
    with unanswered(address):
        click_at_once(page, *spots)
    expect(opened(page)).to_have_text(accounts[5])
    rest(page)
    page.locator("h1").hover()
    rest(page)
    assert len(workspace.corpora.all()) == 1


def test_a_link_clicked_just_after_a_row_keeps_that_row(page, accounts):
    click_at_once(page, row(page, 3), middle(link(page, "Train")))
    expect(page.locator("h1")).to_have_text("Train")
    rest(page)
    page.go_back()
    expect(opened(page)).to_have_text(accounts[3])


def test_a_download_just_after_a_choice_is_of_that_choice(page, address, workspace, sample_model):
    def curve(file):
        with zipfile.ZipFile(file.path()) as archive:
            return archive.read("curve.csv")

    visit(page, address, "threshold", model=workspace.add_model(sample_model, "M"))
    page.get_by_role("combobox", name="Size of the case").click()
    option = page.get_by_role("option", name=f"{sample_model.case_sizes[-1]} messages")
    expect(option).to_be_visible()
    with page.expect_download() as hurried, unanswered(address):
        option.click()
        button(page, "Download the pictures and tables").click()
    rest(page)
    assert curve(hurried.value) == curve(download(page, "Download the pictures and tables"))
