# The goals that people type. Each installs what it lacks and then hands over to mk/, whose rules
# ask pkg-config about libraries and so can be read only once those are there.

BUILD ?= build
PORT ?= 8080
DATA ?= data
JOBS ?= $(shell nproc 2>/dev/null || echo 2)

# The + hands on the jobs of `make -j`, which make does by itself only where a recipe says $(MAKE).
RULES = +$(MAKE) --no-print-directory $(if $(findstring -j,$(MAKEFLAGS)),,-j$(JOBS)) \
	-f mk/rules.mk BUILD=$(BUILD)

.PHONY: all services examples run test test-unit test-api test-browser test-cluster \
	test-postgres test-determinism test-install test-sanitized test-threads test-fuzz fuzz bench \
	lint format install deb clean help
.NOTPARALLEL:

all: ## Build the four programs, with the viewer, into build/bin
	@scripts/need build web
	@$(RULES) viewer
	@$(RULES) programs

services: ## Build the programs without Node, and so without the viewer
	@scripts/need build
	@$(RULES) programs

examples: ## Build the C programs of examples/ into build/examples
	@scripts/need build
	@$(RULES) examples

run: all ## Start the three services and a demo match (PORT=8080 DATA=data)
	@exec $(BUILD)/bin/fracas up --port $(PORT) --data $(DATA) --demo

test: test-unit test-determinism test-api test-postgres test-cluster test-install test-browser ## Run every test

test-unit: ## Test the library (ONLY=physics picks by path)
	@scripts/need build unit
	@$(RULES) run-unit

test-determinism: ## Check the pinned hashes under gcc and clang, at -O0 and -O2
	@scripts/need build unit clang
	@$(RULES) run-determinism

test-api: all ## Test the running services against api/ (ONLY=matches)
	@scripts/need api servers
	@$(RULES) run-api

test-postgres: all ## Run the store's tests and the API tests again, on PostgreSQL (ONLY=ratings)
	@scripts/need unit api servers
	@$(RULES) run-postgres

test-cluster: all ## Test replicas with real PostgreSQL, NATS and nginx (ONLY=takeovers)
	@scripts/need api servers
	@$(RULES) run-cluster

test-install: all ## Test make install, the library's examples and the Debian package (ONLY=deb)
	@scripts/need install deb
	@$(RULES) run-install

test-browser: all ## Test the viewer in headless Chromium (ONLY=replay)
	@scripts/need browser
	@$(RULES) run-browser

test-sanitized: ## Run the unit, API, cluster and browser tests under ASan and UBSan
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitized SANITIZE=address,undefined \
		test-unit test-api test-cluster test-browser

test-threads: ## Run the tests that exercise threads under ThreadSanitizer (ONLY=flocks)
	@scripts/need build web unit api servers tsan
	@$(RULES) BUILD=$(BUILD)/threads SANITIZE=thread viewer
	@$(RULES) BUILD=$(BUILD)/threads SANITIZE=thread run-threads

test-fuzz: ## Fuzz each parser briefly, with a fixed seed (ONLY=wire)
	@scripts/need build clang fuzz
	@$(RULES) run-fuzz-test

fuzz: ## Fuzz each parser for longer (ONLY=kit SECONDS=60)
	@scripts/need build clang fuzz
	@$(RULES) run-fuzz

# Docker where an engine answers, and otherwise buildah.
ENGINE ?= $(shell docker info >/dev/null 2>&1 && echo docker || echo buildah)

.PHONY: images test-images
images: ## Build a container image of each service (ENGINE=docker or buildah)
	@scripts/build-images $(ENGINE)

test-images: images ## Run those images behind nginx, and play a match through them
	@scripts/need web api
	@$(RULES) node_modules/.package-lock.json
	@FRACAS_TEST_ENGINE=$(ENGINE) node --test --test-reporter=spec tests/images/images.test.mjs

bench: services ## Measure the speed figures in docs/performance.md (ONLY=match)
	@scripts/need web api servers
	@$(RULES) run-bench

lint: ## Check format, static analysis, layering, types and api/
	@scripts/need build unit web lint
	@$(RULES) lint

format: ## Rewrite the sources in the project's format
	@scripts/need web lint
	@$(RULES) format

# After `make services`, installing must not ask for Node either.
BUILT_WITHOUT_VIEWER := $(if $(wildcard $(BUILD)/web/index.html),,$(wildcard $(BUILD)/bin/fracas))
BUILT := $(if $(BUILT_WITHOUT_VIEWER),services,all)

install: $(BUILT) ## Install the programs, libfracas and the man page (PREFIX=/usr/local DESTDIR=)
	@$(RULES) install

deb: $(BUILT) ## Build a Debian package, with systemd units, into build/
	@scripts/need deb
	@$(RULES) deb

clean: ## Remove what the build made
	rm -rf $(BUILD) web/generated

help: ## List these goals
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-17s %s\n", $$1, $$2 }' Makefile
