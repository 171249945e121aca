PYTHON ?= python3
UV := .uv/bin/uv
BIN := .venv/bin

.PHONY: run test test-slow lint docs install

run: install
	@$(BIN)/chartaudit run

test: install
	$(BIN)/pytest -n 2 --dist loadgroup -m "not slow and not demo"

test-slow: install
	$(BIN)/pytest -n 2 --dist loadgroup -m "slow or demo"

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint --processes 2 dbt_project/models chartaudit/scenarios/shipped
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
