# The viewer's bundle, which every service embeds, and the types that it takes from api/.

VIEWER := $(BUILD)/web
VIEWER_TYPES := web/generated/index.ts
NODE_MODULES := node_modules/.package-lock.json

# Folders count as sources, so that removing a file also rebuilds.
VIEWER_SOURCES := $(shell find web/src web/static) api/streams.json api/trainer/modes.json \
	tsconfig.json

.PHONY: viewer
viewer: $(VIEWER)/index.html $(VIEWER_TYPES)

$(VIEWER)/index.html: web/tools/bundle.mjs $(VIEWER_SOURCES) $(NODE_MODULES)
	@echo "  web   $(VIEWER)"
	@node $< $(VIEWER)

$(VIEWER_TYPES): web/tools/generate-types.mjs $(shell find api) $(NODE_MODULES)
	@echo "  types $(@D)"
	@node $< $(@D)

$(NODE_MODULES): package-lock.json
	npm ci
	@touch $@
