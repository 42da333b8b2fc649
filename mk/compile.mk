# The library and the four programs. A new source file is found by its place; nothing lists it.

PACKAGES := jansson libuv libmicrohttpd libwebsockets sqlite3 libpq libnats libsodium libcurl \
	sndfile kissfft-float

CFLAGS ?= -O2 -g
# A row of a table may leave its trailing options out.
WARNINGS := -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes \
	-Wno-missing-field-initializers $(if $(WERROR),-Werror)
# A fused multiply-add rounds differently, and would give each compiler its own match hash.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -fno-math-errno -pthread
# gcc leaves casts of huge or NaN floats out of "undefined".
CHECKS := $(SANITIZE) $(if $(findstring undefined,$(SANITIZE)),float-cast-overflow)
SANITIZERS := $(if $(SANITIZE),-O1 $(CHECKS:%=-fsanitize=%) -fno-sanitize-recover=all \
	-fno-omit-frame-pointer)
INCLUDES = -Ilib $(shell pkg-config --cflags $(PACKAGES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS) $(SANITIZERS)
LINK = $(CC) $(CFLAGS) $(SANITIZERS) $(LDFLAGS) -pthread -Wl,--as-needed
LIBS = $(shell pkg-config --libs $(PACKAGES)) -lm

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

THREAD_SUPPORT := $(if $(findstring thread,$(SANITIZE)),$(call objects,tests/threads/sanitizer.c))
LIBRARY := $(BUILD)/libfracas-internal.a
SERVICES := $(filter-out cli,$(patsubst services/%/main.c,%,$(wildcard services/*/main.c)))
PROGRAMS := $(SERVICES:%=$(BUILD)/bin/fracas-%) $(BUILD)/bin/fracas

.PHONY: programs
programs: $(PROGRAMS)

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc    $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

# Rewritten only when it would differ, so that a change of compiler or flags rebuilds everything.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(COMPILE)' | cmp -s - $@ || echo '$(COMPILE)' > $@

$(BUILD)/embedded/builtin_files.c: FOLDER = lib/content/builtin
$(BUILD)/embedded/schema_files.c: FOLDER = lib/store/schema
$(BUILD)/embedded/api_files.c: FOLDER = api
$(BUILD)/embedded/viewer_files.c: FOLDER = $(VIEWER)
$(BUILD)/embedded/%_migrations.c: FOLDER = services/$(*:_migrations=)/migrations
$(BUILD)/embedded/%.c: FORCE
	@scripts/embed $* $(FOLDER) $@

$(BUILD)/embedded/%.o: $(BUILD)/embedded/%.c $(BUILD)/flags
	@$(COMPILE) -c $< -o $@

$(LIBRARY): $(call objects,$(call files_under,lib,*.c)) $(THREAD_SUPPORT) \
		$(patsubst %,$(BUILD)/embedded/%_files.o,builtin schema api viewer)
	@rm -f $@
	@$(AR) qcs $@ $^

# Where vm.mmap_rnd_bits is high, the kernel may load a position-independent program into addresses
# that a sanitizer keeps for itself.
define link
	@mkdir -p $(@D)
	@echo "  link  $@"
	@$(LINK) $(if $(SANITIZE),-no-pie) $(THREAD_SUPPORT) $^ $(LIBS) $1 -o $@
endef

$(BUILD)/bin/fracas: $(call objects,$(call files_under,services/cli,*.c)) \
		$(SERVICES:%=$(BUILD)/embedded/%_migrations.o) $(LIBRARY)
	$(link)

service_objects = $(call objects,$(call files_under,services/$1,*.c))
$(BUILD)/bin/fracas-%: $$(call service_objects,$$*) $(BUILD)/embedded/%_migrations.o $(LIBRARY)
	$(link)

-include $(call files_under,$(BUILD)/obj,*.d)
