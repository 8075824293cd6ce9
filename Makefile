# Each target sets up what it needs. `make run PYTHON=python3.14` picks the interpreter for a new .venv.
PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.12
BENCHMARKS := $(basename $(notdir $(shell grep -l '__main__' benchmarks/*.py)))

.PHONY: run test lint format bench constraints chromium node

run: .venv/has-run
	$(BIN)/kmeans-viz $(ARGS)

test: .venv/has-test chromium node
	$(BIN)/pytest --numprocesses 2 --dist loadgroup $(ARGS)

lint: .venv/has-test node
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings

format: .venv/has-test node
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format
	$(BIOME) check --write

# One after another, since each needs the machine to itself. DATA is a folder for the engine's.
bench: .venv/has-bench chromium node
	@set -e; for area in $(BENCHMARKS); do \
		echo "== $$area"; \
		if [ $$area = engine ]; then $(BIN)/python -m benchmarks.engine $(if $(DATA),"$(DATA)"); \
		else $(BIN)/python -m benchmarks.$$area; fi; \
	done

# Pins for every supported Python and system at once.
constraints: .venv/has-run
	$(BIN)/python -m pip install --quiet uv
	$(BIN)/uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 \
		--upgrade --no-header --no-annotate --quiet --output-file constraints.txt

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("kmeans-viz needs Python 3.11 or later: make PYTHON=..." if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv || { rm -rf .venv; exit 1; }

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --disable-pip-version-check --constraint constraints.txt \
		--editable ".$(if $(filter run,$*),,[$*])"
	touch $@

chromium node: | $(BIN)/python
	@sh scripts/install.sh $@
