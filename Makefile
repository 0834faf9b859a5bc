PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python --constraint constraints.txt --editable
SOURCE := warehouse ml flows

.PHONY: demo test test-fast setup lint types docs dictionary bench constraints

demo: .venv/product
	$(BIN)/oncomart demo

test: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder $(ARGS)

# The methods, readers and simulator, without the tests that are marked slow.
test-fast: setup
	$(BIN)/pytest --numprocesses 2 --dist loadfile -m "not slow" tests/ml tests/warehouse $(ARGS)

setup: .venv/tools

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 14) else "oncomart needs Python 3.11, 3.12 or 3.13: make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt uv

.venv/product: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) .
	touch $@

.venv/tools: pyproject.toml constraints.txt | $(BIN)/uv
	$(INSTALL) '.[dev]'
	touch $@ .venv/product

lint: types
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/sqlfluff lint --processes 0 dbt_project/models dbt_project/tests

# mypy cannot follow the editable install, so it is shown the packages under their installed name.
types: setup
	mkdir -p .mypy_cache/source/oncomart
	for package in __init__.py $(SOURCE); do ln -sfn ../../../$$package .mypy_cache/source/oncomart/$$package; done
	MYPYPATH=.mypy_cache/source $(BIN)/mypy --package oncomart

# The lineage graph, of the build that `make demo` or a refresh left.
docs: .venv/product
	$(BIN)/dbt docs generate --project-dir dbt_project
	$(BIN)/dbt docs serve --project-dir dbt_project --host 127.0.0.1 --no-browser $(ARGS)

dictionary: setup
	$(BIN)/python -m tests.dictionary

bench: setup
	$(BIN)/python -m tests.benchmarks.bench_release $(ARGS)

constraints: | $(BIN)/uv
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-annotate --no-header pyproject.toml > constraints.txt
