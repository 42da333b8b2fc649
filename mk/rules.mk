# Read by the top Makefile once the dependencies are installed.

.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:
MAKEFLAGS += --no-builtin-rules

# The paths that hold $(ONLY), or all of them. Choosing nothing is an error, never a quiet pass.
holding_only = $(strip $(foreach path,$1,$(if $(findstring $(ONLY),$(path)),$(path))))
chosen = $(or $(if $(ONLY),$(call holding_only,$1),$(strip $1)),$(error Nothing matches ONLY=$(ONLY)))
files_under = $(sort $(shell find $1 -type f -name '$2' 2>/dev/null))

include mk/compile.mk mk/viewer.mk mk/test.mk mk/fuzz.mk mk/lint.mk mk/install.mk

.PHONY: FORCE
