PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
NODE_BIN := .ci/node_modules/.bin
PRETTIER := $(NODE_BIN)/prettier --print-width 120 --log-level warn server/web/script server/web/style 'tests/support/*.js' '.ci/*.mjs'
# npm writes this last, so an install that broke off is done again.
NODE_MODULES := .ci/node_modules/.package-lock.json
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt

.PHONY: bench bench-bots bench-review churn fit kills gallery page-gallery snapshots run test screenshot recording
.PHONY: lint lint-here lint-windows lint-page format-page page-tools

run: $(VENV)/.run
	@exec $(BIN)/presidents serve $(ARGS)

# The tests start dozens of processes, and without bytecode each would compile the source afresh.
test: $(VENV)/.dev
	@$(MAKE) --no-print-directory -j2 lint
	@$(BIN)/python -m compileall -q server tui
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n 4 --dist worksteal $(ARGS)

bench: $(VENV)/.dev
	$(BIN)/python -W ignore -m tools.benchmarks.run $(ARGS)

bench-bots: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.bots $(ARGS)

bench-review: $(VENV)/.dev
	$(BIN)/python -m tools.benchmarks.advice $(ARGS)

fit: $(VENV)/.dev
	$(BIN)/python -m tools.fitting.run $(ARGS)

gallery: $(VENV)/.dev
	$(BIN)/python -m tools.gallery dist/gallery $(ARGS)

page-gallery: $(VENV)/.dev
	$(BIN)/python -m tools.page_gallery dist/page-gallery $(ARGS)

snapshots: $(VENV)/.dev
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -q -n 2 tests/tui/test_screens.py tests/tui/test_moments.py

kills: $(VENV)/.dev
	$(BIN)/python -W ignore::UserWarning -m tools.kills $(ARGS)

churn: $(VENV)/.dev
	$(BIN)/python -m tools.churn $(ARGS)

lint: lint-here lint-windows

lint-here: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-windows: $(VENV)/.dev
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32

lint-page: $(NODE_MODULES)
	$(NODE_BIN)/eslint --config .ci/eslint.config.mjs --max-warnings 0 server/web/script
	$(NODE_BIN)/tsc --checkJs --project .ci
	$(NODE_BIN)/stylelint --config .ci/stylelint.config.mjs 'server/web/style/**/*.css'
	$(PRETTIER) --check

format-page: $(NODE_MODULES)
	$(PRETTIER) --write

page-tools: $(NODE_MODULES)

$(NODE_MODULES): .ci/package-lock.json
	cd .ci && npm ci --silent --no-audit --no-fund
	@touch $@

screenshot: $(VENV)/.dev
	$(BIN)/python -W ignore::UserWarning -m tools.screenshot docs/table.png $(ARGS)

recording: $(VENV)/.dev
	$(BIN)/python -W ignore::UserWarning -m tools.recording docs/show.webp $(ARGS)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Presidents needs Python 3.11 or newer: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

$(VENV)/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	@touch $@ $(VENV)/.run
