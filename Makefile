# `make studio`, `make run` and `make test` need only make and Python 3.11 or later. They set up .venv by themselves.

PYTHON ?= python3
GAMES ?= 1M
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps
# The oldest Python, for every platform; no header, which would name the package index.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header
# mypy and import-linter find the top-level packages only through these links.
LINKS := evobalance/sim evobalance/strategies evobalance/reports
# Each worker takes whole files, in the order that tests/conftest.py gives them.
PYTEST := $(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder
# Or each of the many processes that the tests start would compile our sources again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run studio test test-slow test-browser test-rest lint format figures bench-verdicts bots findings lock

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' Makefile | awk -F: '{ printf "make %-14s %s\n", $$1, $$2 }'

run: .venv/run.ok ## Play a million games and write their report (GAMES=100k plays fewer)
	$(BIN)/evobalance run --games $(GAMES)

studio: .venv/run.ok ## Write, play and try cards in a browser (RULES=my.toml edits that file)
	$(BIN)/evobalance studio $(RULES)

test: .venv/dev.ok ## Run the tests
	$(BIN)/python tests/support/warm_up.py
	$(PYTEST)

test-slow: .venv/dev.ok ## Run the long tests, among them installation from a wheel and from git
	$(PYTEST) -m 'slow and not browser'

test-browser: .venv/dev.ok ## Test the pages in Chromium, which must be installed
	$(PYTEST) -m browser

test-rest: .venv/dev.ok ## Run test-slow and test-browser together, which leaves no core idle
	$(PYTEST) -m 'slow or browser'

lint: .venv/dev.ok node_modules/ok | $(LINKS) ## Check style, types and layers, of the JavaScript too (needs Node.js 18 and npm)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p evobalance
	$(BIN)/lint-imports
	npm run --silent lint

format: .venv/dev.ok node_modules/ok ## Format the Python and the JavaScript
	$(BIN)/ruff format .
	npm run --silent format

figures: .venv/bench.ok ## Measure what docs/figures.md lacks, and write it (PIECES="speed strength" or PIECES=all measures those again)
	$(BIN)/python benchmarks/figures.py $(PIECES)

bench-verdicts: .venv/run.ok ## Check try, compare and rebalance against known answers, and fail if any check does (hours)
	$(BIN)/python benchmarks/figures.py verdicts

bots: .venv/run.ok ## Train expert and rival from nothing (about 40 minutes of one core each; GO_ON=1 goes on from those that ship, TEXT=1 with card text alone)
	$(BIN)/python benchmarks/train_bots.py expert $(if $(GO_ON),--go-on $(GO_ON)) $(if $(TEXT),--text)
	$(BIN)/python benchmarks/train_bots.py rival $(if $(GO_ON),--go-on $(GO_ON)) $(if $(TEXT),--text)

findings: .venv/run.ok ## Write docs/findings.md again (about twenty minutes; delete runs/findings to start afresh)
	$(BIN)/python benchmarks/findings.py

lock: ## Write requirements/ again from pyproject.toml (needs uv; UPGRADE=1 takes newer versions)
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group dev --all-extras -o requirements/dev.txt
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group build -c requirements/dev.txt -o requirements/run.txt
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group bench -c requirements/dev.txt -o requirements/bench.txt

node_modules/ok: package.json package-lock.json
	@command -v npm >/dev/null || { \
	  echo "Checking the JavaScript needs Node.js and npm. On Debian or Ubuntu: sudo apt install nodejs npm" >&2; exit 1; }
	@npm ci --loglevel=error --ignore-scripts --no-audit --no-fund
	@touch $@

$(LINKS):
	ln -sfn ../$(@F) $@

.venv/run.ok: pyproject.toml requirements/run.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || { \
	  echo "evobalance needs Python 3.11 or later, and '$(PYTHON)' is missing or older." >&2; \
	  echo "Install a newer one, then name it: make $(MAKECMDGOALS) PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || { \
	  echo "'$(PYTHON)' cannot make a virtual environment." >&2; \
	  echo "On Debian or Ubuntu: sudo apt install python3-venv" >&2; exit 1; }
	@echo "Setting up .venv. This takes a minute, once."
	@$(PYTHON) -m venv --clear .venv
	@$(INSTALL) -r requirements/run.txt
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/dev.ok .venv/bench.ok: .venv/%.ok: requirements/%.txt .venv/run.ok
	@echo "Installing $< into .venv."
	@$(INSTALL) -r $<
	@touch $@
