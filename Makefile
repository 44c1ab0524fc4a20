PYTHON ?= python3
BIN := .venv/bin

.PHONY: play bench test

play: .venv/installed
	$(BIN)/tetris play $(ARGS)

bench: .venv/installed
	$(BIN)/tetris bench $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -n 2 $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@ .venv/installed
