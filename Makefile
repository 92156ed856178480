PYTHON ?= python3
BIN := .venv/bin

.PHONY: run setup test check

run: setup
	$(BIN)/authorship app

setup: .venv/.ready

test: .venv/.dev-ready
	$(BIN)/pytest -q -n 2 --dist loadfile

check: .venv/.dev-ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet -r requirements.txt -e .
	$(BIN)/authorship tagger || true
	$(BIN)/python -m compileall -q authorship pages
	$(BIN)/python scripts/compile.py
	touch $@

.venv/.dev-ready: .venv/.ready requirements-dev.txt
	$(BIN)/python -m pip install --quiet -r requirements-dev.txt
	touch $@
