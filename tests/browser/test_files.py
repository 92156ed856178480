"""Downloads arrive, and a questioned file starts afresh and can be read."""

import pytest
from playwright.sync_api import expect

from authorship.workspace.sample import SAMPLE_FOLDER
from tests.browser.actions import button, click, disclose, download, paste, rest, visit


def test_a_hundred_downloads_arrive(page, address, workspace, sample_model):
    """Every fourth is followed by clicks on a link, so that each of its steps meets a run.

    The pauses also spread the downloads out: Chromium silently drops any beyond ten in a second.
    """
    hurry = """async (download, withRuns) => {
        download.click();
        for (let pause = 0; pause < 4; pause++) {
            await new Promise((done) => setTimeout(done, 30));
            if (withRuns) document.querySelector("a[aria-current=page]").click();
        }
    }"""
    visit(page, address, "threshold", model=workspace.add_model(sample_model, "M"))
    wanted = button(page, "Download the pictures and tables")
    for turn in range(100):
        expect(wanted).to_be_enabled()
        with page.expect_download() as started:
            wanted.evaluate(hurry, turn % 4 == 0)
        assert started.value.path().stat().st_size


@pytest.fixture
def attribute(page, address, workspace, sample_model):
    visit(page, address, "attribute", model=workspace.add_model(sample_model, "M"))


def upload(page):
    page.locator("input[type=file]").set_input_files(SAMPLE_FOLDER / "questioned.csv")
    expect(page.get_by_text("questioned.csv, row 1")).to_be_visible()
    rest(page)


def test_the_share_of_strangers_is_estimated_again_for_the_next_file(page, attribute):
    page.get_by_role("radio", name="A file").click()
    upload(page)
    page.get_by_text("Estimate the share of strangers").click()
    rest(page)
    expect(page.get_by_role("checkbox", name="Estimate the share")).not_to_be_checked()
    click(page, "Remove the file")
    upload(page)
    expect(page.get_by_role("checkbox", name="Estimate the share")).to_be_checked()


def test_tables_fit_a_window_of_1280_pixels(page, attribute):
    def overflow():
        rest(page)
        return page.locator(".dvn-scroller").evaluate("grid => grid.scrollWidth - grid.clientWidth")

    page.get_by_role("radio", name="A file").click()
    upload(page)
    assert overflow() <= 0
    page.get_by_role("radio", name="Several by one writer").click()
    expect(page.get_by_role("textbox", name="The messages")).to_be_visible()
    paste(page, "Oh dear... the bus again. Love Nanna x\nOff to bed now dears x\nEver so windy dear...")
    disclose(page, "Evidence")
    page.get_by_role("tab", name="Message by message").click()
    assert overflow() <= 0
    assert download(page, "Download table").path().read_bytes().count(b"\n") == 4
