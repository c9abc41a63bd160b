PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate
modules = $(subst /,.,$(basename $(shell grep -l __main__ benchmarks/$(1)/*.py)))

.PHONY: install demo test lint slow faults accuracy bench bench-all peers reference requirements

install: .venv/installed

.venv/installed: pyproject.toml requirements.txt requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Footpath needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet uv
	$(INSTALL) -r requirements.txt -r requirements-dev.txt -e .
	touch $@

demo: install
	$(BIN)/footpath demo

test: install
	$(BIN)/pytest -n 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

slow: install
	$(BIN)/pytest -m slow --ignore tests/faults

faults: install
	$(BIN)/pytest -m "slow or not slow" tests/faults

accuracy: peers
	for module in $(call modules,accuracy); do $(BIN)/python -m $$module || exit; done

bench: peers
	$(BIN)/python -m benchmarks.speed.pipeline

bench-all: peers
	for module in $(call modules,speed); do $(BIN)/python -m $$module || exit; done

peers: install
	$(INSTALL) -c requirements.txt -e '.[bench]'

reference: install
	$(BIN)/python -m tests.sql.reference

requirements:
	$(COMPILE) --extra dask --extra s3 -o requirements.txt
	$(COMPILE) --extra dev -c requirements.txt -o requirements-dev.txt
	grep -vxFf requirements.txt requirements-dev.txt > requirements-dev.new
	mv requirements-dev.new requirements-dev.txt
