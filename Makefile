PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: help play test lint pictures test-kills test-appliance test-arm bench arena careless hardware
.PHONY: test-damage test-browsers chromium systemd-analyze

-include systemd/image/targets.mk
.DEFAULT_GOAL := help

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-15s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

play: $(VENV)/.play ## Play in a browser, on virtual hardware
	$(BIN)/companion simulate $(ARGS)

test: $(VENV)/.dev chromium systemd-analyze ## Run the tests
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.dev ## Run ruff and strict mypy
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

pictures: $(VENV)/.dev chromium ## Redraw the screens that the tests compare and the docs show
	$(BIN)/python -m tests.pictures
	$(BIN)/python -m tests.companion.web.screenshots

test-kills: $(VENV)/.dev ## Kill the daemon 1,000 times in mid-game
	$(BIN)/python -m tests.kills 1000

test-damage: $(VENV)/.dev ## Damage the saved files at 1,000 places
	$(BIN)/python -m tests.damage 1000

test-browsers: $(VENV)/.dev ## Play a game on each page in Firefox and WebKit
	@command -v firefox-esr >/dev/null && command -v WebKitWebDriver >/dev/null && \
		command -v xvfb-run >/dev/null || $(call apt_install,firefox-esr webkit2gtk-driver xvfb xauth)
	$(BIN)/pytest tests/companion/web/check_other_browsers.py $(ARGS)

test-appliance: $(VENV)/.dev ## Install, play and cut the power in a QEMU guest (slow, needs root)
	PYTHON=$(BIN)/python tests/appliance/run $(ARGS)

test-arm: $(VENV)/.dev ## Install on arm64 and armhf under qemu-user (slow, needs root)
	PYTHON=$(BIN)/python tests/appliance/run-arm $(ARGS)

bench: $(VENV)/.dev ## Measure speed and memory beside the usual build
	@command -v valgrind >/dev/null || $(call apt_install,valgrind)
	$(BIN)/python -m benchmarks.speed $(ARGS)

arena: $(VENV)/.play ## Play the robots against scripted players
	$(BIN)/python -m benchmarks.arena $(ARGS)

careless: $(VENV)/.play ## Measure how often the counts are true at a careless table
	$(BIN)/python -m benchmarks.careless $(ARGS)

hardware: $(VENV)/.dev ## Rebuild and check the wiring, board, case and labels
	PYTHON=$(abspath $(BIN))/python hardware/build $(ARGS)

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("This needs Python 3.11 or later: make PYTHON=python3.11")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || $(call apt_install,python3-venv)
	$(PYTHON) -m venv $(VENV)

$(VENV)/.play: pyproject.toml systemd/constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint systemd/constraints.txt --editable .
	touch $@

$(VENV)/.dev: pyproject.toml systemd/constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint systemd/constraints.txt --editable '.[dev]'
	touch $@ $(VENV)/.play

SUDO := $(if $(filter 0,$(shell id -u)),,sudo)
apt_install = { $(SUDO) apt-get update -qq && $(SUDO) apt-get install -y -qq $(1); }

# The page tests drive the browser that $CHROMIUM names, or else the one on the PATH.
chromium:
	@test -n "$$CHROMIUM" || command -v chromium >/dev/null || \
		command -v chromium-browser >/dev/null || $(call apt_install,chromium)

systemd-analyze:
	@command -v systemd-analyze >/dev/null || $(call apt_install,systemd)
