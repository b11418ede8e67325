# `make setup GOAL...` installs the packages that the goals need. kit/rules.mk includes this before it asks pkg-config
# for any flags, and the work is done as this file is read, so that the goals can follow in the same make.
#
# SETUP_FOR_goal names the lists in this folder that a goal needs besides build.txt and run.txt.
# A Makefile may set it for goals of its own, and SETUP_OTHERWISE for every other goal and for a bare `make setup`.

SETUP_FOR_web := web
SETUP_FOR_article := article web
SETUP_FOR_paper := article paper
SETUP_LIGHT := all figures verify audit view watch install clean

setup_lists = $(if $(filter $(SETUP_LIGHT),$(1)),,$(or $(SETUP_FOR_$(1)),$(SETUP_OTHERWISE)))
SETUP_GOALS := $(or $(filter-out setup,$(MAKECMDGOALS)),setup)
SETUP_LISTS := $(sort $(foreach goal,$(SETUP_GOALS),$(call setup_lists,$(goal))))
SETUP_COMMAND := sh $(FB_KIT)/setup/packages install build run $(SETUP_LISTS)
SETUP_DRY_RUN := $(findstring n,$(filter-out -%,$(firstword $(MAKEFLAGS) -)))

ifneq ($(filter setup,$(MAKECMDGOALS)),)
ifneq ($(SETUP_DRY_RUN),)
$(info $(SETUP_COMMAND))
else ifneq ($(shell $(SETUP_COMMAND) >&2 && echo installed),installed)
$(error The packages could not be installed)
endif
endif

BUILD ?= build
CHECK_VERSION := sh $(FB_KIT)/setup/versions

.PHONY: setup check-compiler check-node
setup: check-compiler $(if $(filter article check browser lint,$(SETUP_LISTS)),check-node)
	@:

# Nothing is compiled before FB_READY is made. A project sets FB_MIN_VERSION to the oldest fieldbook that builds it.
FB_READY += check-compiler
check-compiler:
	@$(CHECK_VERSION) compiler $(CC)
	$(if $(FB_MIN_VERSION),@$(CHECK_VERSION) fieldbook $(FB_MIN_VERSION))

article: | check-node
check-node:
	@$(CHECK_VERSION) node

include $(FB_KIT)/setup/compile_commands.mk
