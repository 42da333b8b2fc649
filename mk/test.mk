# Unit tests, API tests, browser tests and benchmarks.

UNIT_TESTS := $(call files_under,tests/unit,test_*.c)
UNIT_SUPPORT := $(call objects,$(wildcard tests/unit/support/*.c))
BENCHMARKS := $(sort $(basename $(wildcard tests/bench/bench_*)))
executables = $(patsubst %.c,$(BUILD)/%,$1)

$(BUILD)/obj/tests/%.o: private INCLUDES += -Itests/unit

$(BUILD)/tests/unit/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_SUPPORT) $(LIBRARY)
	$(call link,-lcmocka)

$(BUILD)/tests/bench/%: $(BUILD)/obj/tests/bench/%.o $(LIBRARY)
	$(link)

$(BUILD)/tests/bench/bench_beats: \
		$(call objects,tests/bench/bench_beats.c tests/unit/support/music.c) $(LIBRARY)
	$(link)

FIXTURE := $(BUILD)/tests/api/fixture/fixture
$(FIXTURE): $(call objects,$(wildcard tests/api/fixture/*.c)) $(LIBRARY)
	$(link)

EXAMPLES := $(call executables,$(wildcard examples/*.c))
$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(LIBRARY)
	$(link)

.PHONY: examples
examples: $(EXAMPLES)

.PHONY: run-unit run-determinism run-api run-postgres run-cluster run-threads run-browser \
	run-bench

define run_each
	@failed=; for program in $^; do $$program || failed="$$failed $$program"; done; \
	test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }
endef

# The choice waits for the goal, since ONLY fits one kind of test and not the others.
run-unit: $(if $(filter run-unit,$(MAKECMDGOALS)),$(call executables,$(call chosen,$(UNIT_TESTS))))
	$(run_each)

# A benchmark is a program, a script, or both. The script is then given the program to run.
# One that fails does not keep the rest from running.
CHOSEN_BENCHMARKS = $(if $(filter run-bench,$(MAKECMDGOALS)),$(call chosen,$(BENCHMARKS)))
run-bench: $(call executables,$(wildcard $(CHOSEN_BENCHMARKS:=.c))) $(NODE_MODULES)
	@export FRACAS_TEST_BIN=$(abspath $(BUILD))/bin; failed=; \
	for name in $(CHOSEN_BENCHMARKS); do \
		script=; [ ! -f $$name.mjs ] || script="node $$name.mjs"; \
		program=; [ ! -f $$name.c ] || program=$(BUILD)/$$name; \
		echo; $$script $$program || failed="$$failed $$name"; \
	done; \
	test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }

run-determinism:
	@set -e; for compiler in gcc clang; do for level in O0 O2; do \
		echo "Pinned hashes under $$compiler -$$level"; \
		$(MAKE) -s -f mk/rules.mk BUILD=$(BUILD)/$$compiler-$$level CC=$$compiler \
			CFLAGS=-$$level ONLY=test_pinned run-unit; \
	done; done

# These tests mostly wait for real time to pass. Node alone would leave a core idle as well.
FILES_AT_ONCE ?= $(shell nproc)
NODE_TEST = FRACAS_TEST_BIN=$(abspath $(BUILD))/bin node --test --test-reporter=spec \
	--test-concurrency=$(FILES_AT_ONCE)

run-api: $(FIXTURE) $(EXAMPLES)
	@$(NODE_TEST) $(call chosen,$(wildcard tests/api/*.test.mjs))

# The files named postgres-* start servers of their own, so run-api has covered them.
ON_EITHER_STORE = $(if $(filter run-postgres,$(MAKECMDGOALS)),$(call chosen,\
	$(filter tests/unit/store/%,$(UNIT_TESTS)) \
	$(filter-out tests/api/postgres-%,$(wildcard tests/api/*.test.mjs))))
STORE_TESTS = $(call executables,$(filter %.c,$(ON_EITHER_STORE)))
STORE_API_TESTS = $(filter %.mjs,$(ON_EITHER_STORE))
run-postgres: $(STORE_TESTS) $(FIXTURE) $(EXAMPLES)
	@node tests/api/support/with-postgres.mjs sh -ec '$(STORE_TESTS:%=%;) \
		$(if $(STORE_API_TESTS),$(NODE_TEST) $(STORE_API_TESTS))'

# One file at a time: leases lapse when replicas are starved of the processor.
run-cluster: FILES_AT_ONCE = 1
run-cluster: $(FIXTURE)
	@$(NODE_TEST) $(call chosen,$(wildcard tests/cluster/*.test.mjs))

# Between them these reach every kind of thread. docs/threads.md says which reaches which.
THREADED_TESTS := $(patsubst %,tests/unit/%.c,store/test_jobs content/test_nav_shelf \
		public/test_threads) \
	$(patsubst %,tests/api/%.test.mjs,postgres-outages webhooks queues load-scenarios plans \
		play-client matches songs server-jobs flocks towns) \
	$(patsubst %,tests/cluster/%.test.mjs,relaying rooms)
CHOSEN_THREADED = $(if $(filter run-threads,$(MAKECMDGOALS)),$(call chosen,$(THREADED_TESTS)))
THREADED_UNITS = $(call executables,$(filter %.c,$(CHOSEN_THREADED)))
run_files = $(if $1,$(NODE_TEST) $2 $1)
run-threads: $(THREADED_UNITS) $(PROGRAMS) $(FIXTURE) $(EXAMPLES)
	@set -e; $(THREADED_UNITS:%=%;)
	@$(call run_files,$(filter tests/api/%,$(CHOSEN_THREADED)))
	@$(call run_files,$(filter tests/cluster/%,$(CHOSEN_THREADED)),--test-concurrency=1)

run-browser:
	@$(NODE_TEST) $(call chosen,$(wildcard tests/browser/*.test.mjs))
