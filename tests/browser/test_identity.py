"""An item is known by its id and never by its name, and a result names what it was made from."""

import shutil

import pandas as pd
import pytest
from playwright.sync_api import expect

from authorship import Corpus
from authorship.workspace import bin, case_files, questions
from authorship.workspace.questions import FILE, PASTED, Pairing, Side, Wanted
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample
from tests.browser.actions import button, choose, click, click_row, download, open_link, subject, visit
from tests.browser.test_cases import save_case, standing


def cells(page, table, column):
    rows = page.locator(f'[class*="st-key-pick-{table}-"] tbody tr')
    expect(rows.first).to_be_attached()
    return rows.locator(f"td:nth-child({column + 1})").all_text_contents()


def pasted(sample_corpus, author):
    return Side(PASTED, text="\n".join(sample_corpus.messages.query("author == @author")["text"][:30]))


def search_for(page, address, workspace, asked, **keys):
    visit(page, address, "compare", section="Search", search=questions.keep(workspace, asked), **keys)


@pytest.fixture
def second_account():
    return Side(PASTED, text="\n".join(pd.read_csv(SAMPLE_FOLDER / "second_account.csv")["text"]))


def test_compare_gives_no_verdict_until_asked_and_saves_no_empty_case(page, address, workspace):
    add_sample(workspace)
    visit(page, address, "compare")
    expect(page.get_by_text("Give both sets")).to_be_visible()
    expect(button(page, "Save as a case")).to_be_hidden()


def test_an_open_case_is_not_replaced_by_nothing(page, address, workspace, sample_corpus):
    asked = Pairing(pasted(sample_corpus, "nanna_quibble"), Side(account="hal_brackwater"))
    visit(page, address, "compare", corpus=add_sample(workspace), pairing=questions.keep(workspace, asked))
    save_case(page, "Letters")
    page.get_by_role("textbox", name="Messages").fill("")
    click(page, "Compare")
    click(page, "Save or close")
    expect(page.get_by_text("There is nothing to save yet")).to_be_visible()
    expect(button(page, "Save as a new case")).to_be_hidden()


@pytest.fixture
def several_writers(page, address, workspace, sample_questions):
    """The writers as the page lists them. One is called "wanted"."""
    rows = sample_questions[["author", "text"]].replace({"author": {"major_grumbold": "wanted"}})
    rows = rows[rows["author"].isin(["dazza_of_wimble", "nanna_quibble", "wanted"])]
    upload = workspace.add_file("writers.csv", rows.to_csv(index=False).encode())
    search_for(page, address, workspace, Wanted(Side(FILE, upload=upload)), corpus=add_sample(workspace))
    return cells(page, "search", 0)


def test_a_click_on_a_candidate_opens_that_writers_pair_and_so_does_the_case(page, several_writers):
    click_row(page, "search", 2)
    candidate = cells(page, "candidates", 1)[1]
    click_row(page, "candidates", 1)
    pair = page.get_by_text(f"{several_writers[2]} and {candidate}.")
    expect(pair).to_be_visible()
    save_case(page, "Three writers")
    click_row(page, "search", 0)
    expect(pair).to_be_hidden()
    open_link(page, "Cases")
    click(page, "Reopen")
    expect(pair).to_be_visible()


def test_a_writer_called_wanted_is_compared_as_that_writer(page, several_writers):
    click_row(page, "search", several_writers.index("wanted"))
    click(page, "Compare these two in full")
    expect(page.get_by_role("combobox", name="Account in the file")).to_have_value("wanted")


def test_each_table_keeps_its_row_in_the_address(page, address, workspace):
    visit(page, address, "compare", corpus=add_sample(workspace), section="Handovers")
    account = cells(page, "handovers", 2)[3]
    click_row(page, "handovers", 3)
    page.get_by_role("tab", name="Likely pairs").click()
    click_row(page, "likely-pairs", 2)
    page.goto(page.url.replace("Likely+pairs", "Handovers").replace("Likely%20pairs", "Handovers"))
    expect(page.locator(".st-key-opened-row")).to_contain_text(account)


def test_a_dumps_search_goes_by_the_dumps_name(page, address, workspace, second_account, tmp_path):
    dump = shutil.copy(SAMPLE_FOLDER / "tweets.csv", tmp_path / "forum.csv")
    search_for(page, address, workspace, Wanted(second_account, dump=str(dump)), corpus=add_sample(workspace))
    expect(page.get_by_text("the likeliest is dazza_of_wimble")).to_be_visible()
    expect(subject(page)).to_have_text("Searched: forum.csv")
    save_case(page, "Forum")
    assert "Sample" not in str(case_files.summary(workspace, workspace.cases.all()[0]))
    page.get_by_text("Compare these two in full").click()
    report = download(page, "Download the report")
    assert report.suggested_filename == "forum-csv-comparison-report.html"
    words = report.path().read_text(encoding="utf-8")
    assert "forum.csv" in words and "Forum" in words and "fiction" not in words
    page.get_by_role("tab", name="Two sets").click()
    expect(subject(page)).to_contain_text("Corpus: Sample")


def test_a_changed_folder_is_searched_again_and_its_case_says_so(
    page, address, workspace, second_account, tmp_path
):
    (file := tmp_path / "dump" / "2027" / "posts.csv").parent.mkdir(parents=True)
    posts = (SAMPLE_FOLDER / "tweets.csv").read_bytes()
    file.write_bytes(posts)
    asked = Wanted(second_account, dump=str(tmp_path / "dump"))
    search_for(page, address, workspace, asked, corpus=add_sample(workspace))
    expect(page.get_by_text("the likeliest is dazza_of_wimble")).to_be_visible()
    save_case(page, "Forum")
    file.write_bytes(posts.replace(b"dazza_of_wimble", b"dazza_of_wombat"))
    open_link(page, "Cases")
    click(page, "Reopen")
    expect(page.get_by_text("the likeliest is dazza_of_wombat")).to_be_visible()
    expect(standing(page)).to_have_text("Case: Forum · saved, but the searched file has changed since")
    file.write_bytes(posts)
    page.reload()
    expect(standing(page)).to_have_text("Case: Forum · saved")


def test_a_case_is_saved_with_no_corpus_and_reopens_without_one(page, address, workspace, sample_corpus):
    asked = Pairing(*(pasted(sample_corpus, name) for name in ("nanna_quibble", "hal_brackwater")))
    visit(page, address, "compare", pairing=questions.keep(workspace, asked))
    save_case(page, "Two notes")
    click(page, "Use the sample")
    expect(standing(page)).to_have_text("Case: Two notes · saved without a corpus")
    click(page, "Back to the case")
    expect(standing(page)).to_have_text("Case: Two notes · saved")
    expect(page.get_by_text("rests on the two sets alone")).to_be_visible()


def test_a_restored_result_is_listed_beside_another_of_its_kind(page, address, workspace, keep_result):
    corpus = add_sample(workspace)
    first, _ = keep_result(corpus), keep_result(corpus)
    bin.delete(workspace, "result", [first])
    visit(page, address, "bin", corpus=corpus)
    click(page, "Restore")
    open_link(page, "Experiments")
    page.get_by_role("combobox", name="Kept results").click()
    expect(page.get_by_role("option")).to_have_count(2)


def test_a_deleted_corpuss_result_does_not_pass_for_its_namesakes(
    page, address, workspace, sample_corpus, keep_result
):
    old = workspace.add_corpus(sample_corpus, "posts.csv")
    when = workspace.experiments.get(keep_result(old)).when
    bin.delete(workspace, "corpus", [old])
    new = workspace.add_corpus(Corpus.from_frame(sample_corpus.messages[:300]), "posts.csv")
    visit(page, address, "experiments", corpus=new)
    choose(page, "Kept results", f"posts.csv (deleted) · {when}")
    expect(page.get_by_text("This result is not of the open corpus")).to_be_visible()


def test_another_process_that_empties_the_bin_spares_this_apps_upload(page, address, workspace):
    visit(page, address, "compare")
    page.get_by_role("radio", name="File").first.click()
    page.locator("input[type=file]").set_input_files(SAMPLE_FOLDER / "questioned.csv")
    expect(button(page, "Remove the file")).to_be_visible()
    workspace.remember("address", {})  # As any change in a tab of the other process does.
    bin.empty(workspace, [])
    page.reload()
    expect(button(page, "Remove the file")).to_be_visible()
