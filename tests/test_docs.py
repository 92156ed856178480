"""The manual's examples run as written: `python` blocks, and the `authorship` lines of `sh` blocks."""

import re
import shlex
import shutil
import sys
import types
from pathlib import Path

import plotly.graph_objects as go
import pytest

from authorship.cli.main import main

ROOT = Path(__file__).parents[1]
PAGES = sorted(
    page for folder in (".", "docs", "benchmarks", "sample_data") for page in (ROOT / folder).glob("*.md")
)


def place(page):
    return page.relative_to(ROOT).as_posix()


def examples(page):
    return re.findall(r"^```(python|sh)\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


@pytest.mark.slow
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=place)
def test_examples_run(page, tmp_path, monkeypatch, request):
    if place(page) == "docs/papers.md":
        request.getfixturevalue("english_tagger")
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(go.Figure, "show", go.Figure.to_json)
    monkeypatch.setitem(sys.modules, "example", notebook := types.ModuleType("example"))
    for language, code in examples(page):
        if language == "python":
            exec(code, vars(notebook))
        for line in re.findall(r"^\S*authorship (?!app)(.*)", code * (language == "sh"), re.M):
            assert main(shlex.split(line, comments=True)) == 0


@pytest.mark.parametrize("page", PAGES, ids=place)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))
    for name, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", prose):
        target = page.parent / (name or page.name)
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]
