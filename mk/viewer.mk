# The viewer's bundle, which every service embeds.

VIEWER := $(BUILD)/web

.PHONY: viewer
viewer: node_modules/.package-lock.json

node_modules/.package-lock.json: package-lock.json
	npm ci
	@touch $@
