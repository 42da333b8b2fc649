# Linters and formatters.

C_SOURCES := $(call files_under,lib services tests examples,*.c)
C_HEADERS := $(call files_under,lib services tests,*.h)
SHELL_SCRIPTS := $(wildcard scripts/*) .ci/run deploy/gather-root deploy/make-keys \
	$(wildcard packaging/debian/p*)
NPM_BIN := node_modules/.bin

.PHONY: lint lint-c lint-tidy lint-shell lint-web lint-api format
lint: lint-c lint-tidy lint-shell lint-web lint-api

lint-c:
	@clang-format --dry-run --Werror $(C_SOURCES) $(C_HEADERS)
	@scripts/check-layers

lint-tidy: $(if $(filter lint lint-tidy,$(MAKECMDGOALS)),\
	$(patsubst %.c,$(BUILD)/tidy/%.ok,$(call chosen,$(C_SOURCES))))

# The object stands for the source and every header that it includes. gcc has to compile in
# earnest to report an unused function, such as a test that is in no list.
$(BUILD)/tidy/%.ok: $(BUILD)/obj/%.o .clang-tidy
	@mkdir -p $(@D)
	@echo "  tidy  $*.c"
	@$(COMPILE) -Itests/unit -Werror -O0 -g0 -S $*.c -o /dev/null
	@clang-tidy --quiet $*.c -- $(LANGUAGE) $(WARNINGS) $(INCLUDES) -Itests/unit >$@.log 2>&1 \
		|| { cat $@.log; exit 1; }
	@mv $@.log $@

lint-shell:
	@shellcheck $(SHELL_SCRIPTS)

lint-web: $(VIEWER_TYPES)
	@$(NPM_BIN)/biome ci --error-on-warnings .
	@$(NPM_BIN)/tsc --strict

lint-api: $(NODE_MODULES)
	@REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(NPM_BIN)/redocly lint \
		api/match.json api/ai.json api/trainer.json

format: $(NODE_MODULES)
	@clang-format -i $(C_SOURCES) $(C_HEADERS)
	@$(NPM_BIN)/biome check --write .
