# The fuzzer of tests/fuzz. It is one program, so its many targets cost one link.

FUZZ_BUILD := $(BUILD)/fuzz
FUZZER := $(FUZZ_BUILD)/fuzzer

# Whole modules are compiled where a parser reaches most of them, and single files of the rest. The
# linker drops the functions that no target reaches, and fails if one is missing.
FUZZ_SOURCES := $(wildcard tests/fuzz/*.c) \
	$(call files_under,\
		$(addprefix lib/,base wire physics gameplay ranking ai rounds arena match trainer json content),*.c) \
	$(addprefix lib/runtime/,datagram.c lan.c udp.c) \
	$(addprefix lib/server/,address.c admit.c budget.c options.c page.c query.c reply.c request.c router.c syntax.c token.c) \
	$(addprefix lib/server/cluster/,dialogue.c message.c packing.c) \
	services/cli/sightings.c services/trainer/session_messages.c \
	$(addprefix services/match/,rankings.c rating_previews.c) \
	$(addprefix services/cli/load/,figures.c gauges.c ramp.c scenario.c scenario_links.c spread.c tally.c template.c)

# clang's check of pointer arithmetic refuses NULL + 0, which is the end of any empty list.
FUZZ_FLAGS := -O1 -gline-tables-only -fno-omit-frame-pointer -fno-sanitize-recover=all \
	-fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize=pointer-overflow \
	-ffunction-sections -fdata-sections -fsanitize-address-globals-dead-stripping
FUZZ_COMPILE = clang $(LANGUAGE) $(WARNINGS) $(INCLUDES) -Itests/unit -DREGION_EXACT_BLOCKS \
	$(CPPFLAGS) $(FUZZ_FLAGS)

$(FUZZ_BUILD)/%.o: %.c $(FUZZ_BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc    $< (fuzz)"
	@$(FUZZ_COMPILE) -MMD -MP -c $< -o $@

$(FUZZ_BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(FUZZ_COMPILE)' | cmp -s - $@ || echo '$(FUZZ_COMPILE)' > $@

$(FUZZ_BUILD)/embedded/%.o: $(BUILD)/embedded/%.c
	@mkdir -p $(@D)
	@clang -Ilib -c $< -o $@

$(BUILD)/embedded/scenario_files.c: FOLDER = tests/load

# -no-pie is for the reason that mk/compile.mk gives.
$(FUZZER): $(FUZZ_SOURCES:%.c=$(FUZZ_BUILD)/%.o) \
		$(patsubst %,$(FUZZ_BUILD)/embedded/%_files.o,api builtin scenario)
	@echo "  link  $@"
	@clang $(FUZZ_FLAGS) $(LDFLAGS) -no-pie -Wl,--as-needed,--gc-sections,-z,start-stop-gc $^ $(LIBS) -o $@

SECONDS ?= 60

.PHONY: run-fuzz-test run-fuzz
run-fuzz-test: $(FUZZER)
	@scripts/run-fuzzer $< test $(ONLY)

run-fuzz: $(FUZZER)
	@scripts/run-fuzzer $< $(SECONDS) $(ONLY)

-include $(call files_under,$(FUZZ_BUILD),*.d)
