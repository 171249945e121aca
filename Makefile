PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin
# The workers keep both cores busy, so a pool of threads in each would only spin.
PYTEST := OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 $(BIN)/pytest --dist loadgroup --no-loadscope-reorder

# Or else each of the many processes that the tests start would compile chartaudit anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow lint lint-python lint-sql lint-javascript docs install

run: install
	@$(BIN)/chartaudit run

test: install
	$(PYTEST) -n 2 -m "not slow and not demo"

# A third worker computes while another waits for a server, a retry or a download.
test-slow: install
	$(PYTEST) -n 3 -m "slow or demo"

lint: lint-python lint-sql lint-javascript

lint-python: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-sql: install
	$(BIN)/sqlfluff lint --processes 2 dbt_project/models chartaudit/scenarios/shipped

lint-javascript:
	npx --yes @biomejs/biome@2.6.9 lint --error-on-warnings

docs: install
	$(BIN)/python -m dbt_project.rules_page > docs/scenarios.md

install: .venv/.installed

$(UV):
	@echo "Installing uv"
	@$(PYTHON) -m venv .uv
	@.uv/bin/pip install --quiet --disable-pip-version-check uv

# Without bytecode, every import takes up to four times as long.
.venv/.installed: pyproject.toml uv.lock | $(UV)
	@echo "Installing chartaudit into .venv (about 1.5 GB; a few minutes the first time)"
	@$(UV) sync --quiet --locked --compile-bytecode
	@touch $@
