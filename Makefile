PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

.PHONY: run demo test test-long test-browser lint bench soak

run: .venv/requirements.installed
	$(BIN)/blackjack run

demo: .venv/requirements-demo.installed
	$(BIN)/blackjack demo

test: .venv/requirements-dev.installed
	$(BIN)/pytest -q -n auto

test-long: .venv/requirements-dev.installed
	$(BIN)/pytest -q -n auto -m long

test-browser: .venv/requirements-dev.installed .venv/requirements-demo.installed
	$(BIN)/pytest -q -m browser

lint: .venv/requirements-dev.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/requirements-dev.installed
	$(BIN)/python -m tests.bench

soak: .venv/requirements-dev.installed
	$(BIN)/python -m tests.soak

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/%.installed: %.txt pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet -r $<
	@touch $@
