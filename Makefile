# fieldbook's own build: the kit, the tests and the checks. The rules that it shares with a user's project
# (all, figures, verify, view, article, watch) are in kit/rules.mk.

PROGRAM := fieldbook
FIRST_STUDY := grass
BUILD ?= build
FB_LIBRARY := $(BUILD)/libfieldbook.a
FB_READY := packages
FB_SOURCE_ROOTS := kit models render figures studies

# What `make setup GOAL` installs for the goals that only this Makefile has; see kit/setup/setup.mk.
TEST_PACKAGES := check check-models check-publishing deb article paper web
SETUP_OTHERWISE := $(TEST_PACKAGES)
SETUP_FOR_test-pages := $(TEST_PACKAGES) browser
SETUP_FOR_test-cluster := $(TEST_PACKAGES) cluster
SETUP_FOR_lint := check lint web
SETUP_FOR_lint-scripts := lint
SETUP_FOR_deb := deb
SETUP_FOR_bench := check bench article web browser

# Our site carries its own source.
SOURCE := archive
SOURCE_ALSO := kit tests tools $(wildcard docs/*.md) CHANGELOG.md README.md

include kit/rules.mk

TEMPLATE := $(sort $(shell find kit/cli/template*/ -name __pycache__ -prune -o -type f ! -name '.*' ! -name '*~' -print))
# kit/web is compiled only as WebAssembly.
KIT_SOURCES := $(filter-out $(TEMPLATE) kit/web/%,$(call files,kit,*.c))
KIT_ASSETS := $(sort $(call files,kit,*.glsl) $(call files,kit,*.sty) $(call files,kit/publish/site kit/publish/pandoc,*.*) $(TEMPLATE))

.PHONY: packages check-packages

packages:
	@kit/setup/packages require build run

check-packages: check-node
	@kit/setup/packages require check

KIT_OBJECTS := $(KIT_SOURCES:%.c=$(BUILD)/obj/%.o)
FB_BUILT += $(FB_LIBRARY) $(addprefix $(BUILD)/,tests variants tidy sanitized threads)

# The sources that can change each kind of result; see kit/backend/kit_digests.h.
COMMAND_SOURCES := $(addprefix kit/backend/,command_line.c placeholders.c environment.c observer.c system_calls.c) \
  kit/store/probe.c kit/query/outputs.c
STEPPING_SOURCES := $(addprefix kit/sim/,sim.c snapshot.c spec.c) $(addprefix kit/backend/,in_process.c recording.c \
  worker_process.c environment.c observer.c system_calls.c) kit/store/probe.c
MEASURING_SOURCES := $(call files,$(addprefix kit/,core sim stats units tables query formula declare),*.[ch])
DRAWING_SOURCES := $(filter kit/plot/% kit/scene/%,$(call files,kit,*.*))

# $(call define_digest,NAME,FILES)
define_digest = echo "const char $(1)[] = \"$$(cat $(2) | tr -d '\r' | sha256sum | cut -c-64)\";"
PUBLIC_SYMBOLS = $(CC) $(FB_CPPFLAGS) -E -P -include kit/stats/regions.h -include kit/fieldbook.h -x c /dev/null | \
  grep -owE '(fb|cairo)_[a-z0-9_]+' | grep -v _from_png | LC_ALL=C sort -u | tr '\n' ' '

$(BUILD)/generated/kit_assets.c: $(BUILD)/contents $(KIT_ASSETS) $(KIT_OBJECTS) $(DRAWING_SOURCES)
	@mkdir -p $(@D)
	@{ $(call embed,fb_kit_assets,$(KIT_ASSETS)); \
	  $(call define_digest,fb_kit_command_digest,$(COMMAND_SOURCES)); \
	  $(call define_digest,fb_kit_stepping_digest,$(STEPPING_SOURCES)); \
	  $(call define_digest,fb_kit_measuring_digest,$(MEASURING_SOURCES)); \
	  $(call define_digest,fb_kit_drawing_digest,$(DRAWING_SOURCES)); \
	  $(call define_digest,fb_kit_digest,$(KIT_OBJECTS) $(KIT_ASSETS)); \
	  echo "const char fb_public_symbols[] = \" $$($(PUBLIC_SYMBOLS))\";"; \
	  } > $(TO_TARGET)

$(FB_LIBRARY): $(KIT_OBJECTS) $(BUILD)/obj/kit_assets.o
	$(Q)$(AR) rcs $@.$$$$ $^ && mv $@.$$$$ $@

include tools/install.mk tests/tests.mk
