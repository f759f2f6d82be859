# Each target installs what it needs into .venv.
PYTHON ?= python3
BIN := .venv/bin
WINE_DIR ?= .venv-wine

.PHONY: site serve docs test lint bench fuzz wine

site: .venv/search.installed .venv/engine.installed
	$(BIN)/sitegen build
	@echo "To look at the site, run 'make serve' and open the address that it prints."

serve: .venv/search.installed .venv/engine.installed
	$(BIN)/sitegen serve

docs: .venv/search.installed .venv/engine.installed .venv/book.installed .venv/import.installed
	$(BIN)/python tools/manual.py
	@echo "To read the manual, run '$(BIN)/sitegen serve manual' and open the address that it prints."

# The tests start sitegen hundreds of times, and CI machines often keep Python from saving its bytecode.
test: .venv/test.installed
	$(BIN)/python -m compileall -q sitegen
	$(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

lint: .venv/test.installed .venv/lint.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

bench: .venv/bench.installed
	$(BIN)/python -m benchmarks $(ROWS)

fuzz: .venv/fuzz.installed
	$(BIN)/python tools/fuzz.py $(SECONDS)

# Needs wine and micromamba. TESTS names other tests to run with Windows Python.
wine:
	PYTHON=$(PYTHON) tools/wine.sh "$(WINE_DIR)" $(or $(TESTS),tests/systems)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/%.installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@
