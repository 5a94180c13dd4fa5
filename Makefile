PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

# .python-version is for hosts. pyenv reads it too, and would refuse to run any other Python here.
ifndef PYENV_VERSION
export PYENV_VERSION := $(shell pyenv global 2>/dev/null | head -n 1)
endif

# Some images set this, and every bot that a test starts would then compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run check demo test test-long test-browser lint bench soak

run: .venv/requirements.installed
	$(BIN)/blackjack run

check: .venv/requirements.installed
	$(BIN)/blackjack check

demo: .venv/requirements-demo.installed
	$(BIN)/blackjack demo

# Three workers even on two cores, since the tests of the real process spend much of their time waiting.
test: .venv/requirements-dev.installed
	$(BIN)/pytest -q -n 3 --dist worksteal

test-long: .venv/requirements-dev.installed
	$(BIN)/pytest -q -n auto -m long -o faulthandler_timeout=0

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

# Marked only once it works, so that an attempt with the wrong Python is not kept.
.venv/made:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Python 3.11 or later is needed: make PYTHON=python3.12')"
	$(PYTHON) -m venv --clear .venv
	@touch $@

.venv/%.installed: %.txt pyproject.toml .venv/made
	$(BIN)/python -m pip install --quiet -r $<
	@touch $@
