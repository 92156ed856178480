PYTHON ?= python3

.PHONY: run setup test test-slow check

run setup test test-slow check:
	$(PYTHON) make.py $@
