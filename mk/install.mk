# What is installed beside the programs: libfracas and the man page. Also the Debian package.

VERSION = $(shell sed -n 's/.* FRACAS_VERSION "\(.*\)"/\1/p' lib/base/basics.h)

# Only these see the installed headers, so that nothing else comes to lean on them.
$(foreach folder,lib/public tests/unit/public examples/library,\
	$(BUILD)/obj/$(folder)/%.o $(BUILD)/tidy/$(folder)/%.ok): private INCLUDES += -Ilib/include

# The number changes only if a program that was built against lib/include would break.
SONAME := libfracas.so.0
SHARED_LIBRARY := $(BUILD)/lib/$(SONAME)

# These are compiled a second time, as position-independent code, and only for installing. The
# linker drops the functions that lib/public does not reach, and fails if one is missing.
SHARED_SOURCES := $(wildcard lib/public/*.c lib/base/*.c lib/json/*.c lib/ai/goap/*.c \
	lib/ai/combat/*.c) lib/ranking/rank.c lib/ranking/rating.c \
	lib/content/domain.c lib/content/domain_fields.c lib/content/encounter_rules.c

$(BUILD)/obj/shared/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "  cc    $< (shared)"
	@$(COMPILE) -Ilib/include -fPIC -fno-semantic-interposition -ffunction-sections \
		-fdata-sections -MMD -MP -c $< -o $@

$(SHARED_LIBRARY): $(call objects,$(SHARED_SOURCES:%=shared/%)) packaging/libfracas.map
	@mkdir -p $(@D)
	@echo "  link  $@"
	@$(LINK) -shared -Wl,-soname,$(SONAME),--gc-sections,--no-undefined \
		-Wl,--version-script,packaging/libfracas.map $(filter %.o,$^) \
		$(shell pkg-config --libs jansson) -lm -o $@

MANUAL := $(BUILD)/fracas.1
$(MANUAL): scripts/write-manual packaging/fracas.1.in $(PROGRAMS)
	@echo "  man   $@"
	@scripts/write-manual $(BUILD)/bin $(VERSION) >$@

.PHONY: installable install deb run-install
installable: $(PROGRAMS) $(SHARED_LIBRARY) $(MANUAL)

install: installable
	@scripts/install-files $(BUILD) $(VERSION)

deb: installable
	@scripts/build-deb $(BUILD) $(VERSION)

# One file at a time, since each runs make.
run-install: FILES_AT_ONCE = 1
run-install: installable
	@$(NODE_TEST) $(call chosen,$(wildcard tests/install/*.test.mjs))
