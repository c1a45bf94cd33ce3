# `make studio`, `make run` and `make test` need only make and Python 3.11 or later. They set up .venv by themselves.

PYTHON ?= python3
GAMES ?= 1M
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps
# The oldest Python, for every platform; no header, which would name the package index.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header
# mypy and import-linter find the top-level packages only through these links.
LINKS := evobalance/sim evobalance/strategies evobalance/reports

.PHONY: help run studio test test-slow test-browser lint bench bench-bots bench-cards bench-verdicts bots findings lock

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1:\2/p' Makefile | awk -F: '{ printf "make %-14s %s\n", $$1, $$2 }'

run: .venv/run.ok ## Play a million games and write their report (GAMES=100k plays fewer)
	$(BIN)/evobalance run --games $(GAMES)

studio: .venv/run.ok ## Write, play and try cards in a browser (RULES=my.toml edits that file)
	$(BIN)/evobalance studio $(RULES)

test: .venv/dev.ok ## Run the tests
	$(BIN)/python tests/support/warm_up.py
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile

test-slow: .venv/dev.ok ## Run the long tests, among them installation from a wheel and from git
	$(BIN)/pytest -q --numprocesses auto --maxprocesses 4 --dist loadfile -m 'slow and not browser'

test-browser: .venv/dev.ok ## Test the pages in Chromium, which must be installed
	$(BIN)/pytest -q -m browser

lint: .venv/dev.ok | $(LINKS) ## Check style, types and layers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy -p evobalance
	$(BIN)/lint-imports

bench: .venv/bench.ok ## Measure speed beside OpenSpiel (about twenty minutes)
	$(BIN)/python benchmarks/speed.py
	$(BIN)/python benchmarks/studio_moves.py

bench-bots: .venv/bench.ok ## Measure how strong the bots are, and compare ways to tune them (about fifteen minutes)
	$(BIN)/python benchmarks/strength.py
	$(BIN)/python benchmarks/tuning_methods.py

bench-cards: .venv/run.ok ## Measure how the bots play cards that they have never seen (about twenty minutes)
	$(BIN)/python benchmarks/any_card.py

bench-verdicts: .venv/run.ok ## Check try against compare, compare for false changes, and rebalance on a planted fault (hours)
	$(BIN)/python benchmarks/try_against_compare.py
	$(BIN)/python benchmarks/null_changes.py
	$(BIN)/python benchmarks/planted_rebalance.py

bots: .venv/run.ok ## Train expert, rival and the value networks from nothing, into strategies/tuned/ (about four hours of one core)
	$(BIN)/python benchmarks/train_bots.py expert
	$(BIN)/python benchmarks/train_bots.py rival

findings: .venv/run.ok ## Write docs/findings.md again (about twenty minutes; delete runs/findings to start afresh)
	$(BIN)/python benchmarks/findings.py

lock: ## Write requirements/ again from pyproject.toml (needs uv; UPGRADE=1 takes newer versions)
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group dev --all-extras -o requirements/dev.txt
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group build -c requirements/dev.txt -o requirements/run.txt
	$(COMPILE) $(if $(UPGRADE),--upgrade) --group bench -c requirements/dev.txt -o requirements/bench.txt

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
