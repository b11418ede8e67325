# The tests that need a browser. Each tests/pages/NAME.test.mjs runs by itself under Node, and
# `make test-pages ONLY=NAME` runs those whose name holds NAME.

PAGE_TESTS := $(wildcard tests/pages/*$(ONLY)*.test.mjs)

.PHONY: test-pages
test-pages: $(BINARY) $(BUILD)/tests/pendulum web | browser-packages
	@for test in $(or $(PAGE_TESTS),$(error no test of pages is named like '$(ONLY)')); do \
	  FIELDBOOK_BUILD=$(call quote,$(abspath $(BUILD))) node $$test > $(BUILD)/pages.log 2>&1 || \
	    { cat $(BUILD)/pages.log; exit 1; }; \
	  echo "$$(sed -n 's/^. pass //p' $(BUILD)/pages.log) passed: $$test"; \
	done

.PHONY: browser-packages
bench: web | browser-packages
browser-packages: check-node
	@kit/setup/packages require browser web

# The portable layers compile for the page with no headers but libc's and cairo's. kit/web, which compiles nowhere else,
# gets its warnings and clang-tidy here too.
PORTABLE_SOURCES := $(call files,kit/core kit/sim kit/scene models render,*.c)
PAGE_SOURCES := $(filter-out %/probe_main.c,$(call files,kit/web,*.c))
PORTABLE_FLAGS = --target=$(WASM_TRIPLE) -Wno-deprecated -nostdlibinc -isystem $(WASM_SYSROOT)/include/$(WASM_TRIPLE) \
  -isystem $(shell pkg-config --variable=includedir cairo)/cairo -Ikit/web/include -I. -D_GNU_SOURCE $(FB_STANDARD) $(FB_EXACT)

.PHONY: lint-portable
lint: lint-portable $(BUILD)/tidy/kit/web/probe_main
lint-portable:
	@kit/setup/packages require web
	@$(WASM_CC) $(PORTABLE_FLAGS) -fsyntax-only -Werror=implicit-function-declaration $(PORTABLE_SOURCES)
	@$(WASM_CC) $(PORTABLE_FLAGS) -fsyntax-only $(FB_WARNINGS) -Werror $(PAGE_SOURCES)
	@clang-tidy-22 --quiet $(PAGE_SOURCES) -- $(PORTABLE_FLAGS) > $(BUILD)/portable.log 2>&1 || \
	  { grep -A2 'error:' $(BUILD)/portable.log; exit 1; }
	@for script in $(LIVE_SCRIPTS); do node --check $$script || exit; done
