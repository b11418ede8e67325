# The tests, the checks and the benchmark. Each tests/**/NAME_test.c is a program of its own, and
# `make test ONLY=NAME` runs those whose path holds NAME, or any of several names.

TEST_SOURCES := $(call files,tests,*_test.c)
CHOSEN_TESTS := $(filter-out $(EXCEPT),$(sort $(foreach name,$(or $(ONLY),_test), \
  $(foreach source,$(TEST_SOURCES),$(if $(findstring $(name),$(source)),$(source))))))
TEST_RUNS := $(CHOSEN_TESTS:%.c=run/%)
SUPPORT := $(patsubst %.c,$(BUILD)/obj/%.o,$(call files,tests/support,*.c) tests/pendulum/pendulum.c)
FUZZ_OBJECTS := $(BUILD)/obj/tests/fuzz/targets.o $(BUILD)/obj/tests/pendulum/pendulum.o
LINK_TEST = mkdir -p $(@D) && $(CC) $(CFLAGS) $(LDFLAGS) $(filter %.o,$^) $(FB_LIBRARY) $(FB_LIBS) -lcmocka -o $@

.SECONDARY:
.PHONY: test test-sanitized test-threads test-clang test-newest fuzz lint lint-scripts format tidy bench $(TEST_RUNS)

$(BUILD)/obj/tests/%.o: EXTRA_CFLAGS = -O1
$(SUPPORT) $(TEST_SOURCES:%.c=$(BUILD)/obj/%.o): | check-packages

$(BUILD)/tests/%_test: $(BUILD)/obj/tests/%_test.o $(SUPPORT) $(OBJECTS) $(FB_LIBRARY)
	$(Q)$(LINK_TEST)

$(BUILD)/tests/fuzz/mutation_test: $(BUILD)/obj/tests/fuzz/targets.o

$(BUILD)/tests/pendulum: $(BUILD)/obj/tests/pendulum/main.o $(BUILD)/obj/tests/pendulum/pendulum.o $(FB_LIBRARY)
	$(Q)$(LINK_TEST)

# The same program with its models compiled another way, for the test that they give the same bits.
VARIANTS := scalar sse2 clang $(if $(shell grep -m1 -ow avx2 /proc/cpuinfo),avx2)
VARIANT_scalar := gcc -O0 -DFB_ONE_WIDTH
VARIANT_sse2 := gcc -O3 -DFB_ONE_WIDTH
VARIANT_avx2 := gcc $(MODEL_CFLAGS) -DFB_ONE_WIDTH -mavx2 -mfma
VARIANT_clang := clang-22 -O3
MODEL_SOURCES := $(call files,models,*.c)
define variant
$(BUILD)/obj/$(1)/%.o: %.c $(BUILD)/flags | check-packages
	@mkdir -p $$(@D)
	$(Q)$(VARIANT_$(1)) -I. $(FB_STANDARD) $(FB_EXACT) -MMD -MP -c $$< -o $$@
$(BUILD)/variants/$(1): $(MODEL_SOURCES:%.c=$(BUILD)/obj/$(1)/%.o) $(filter-out $(BUILD)/obj/models/%,$(OBJECTS)) \
    $(BUILD)/obj/main.o $(FB_LIBRARY)
	$(Q)$$(LINK_TEST)
endef
$(foreach name,$(VARIANTS),$(eval $(call variant,$(name))))
run/tests/studies/same_bits_test: $(VARIANTS:%=$(BUILD)/variants/%)

# A passing program prints only its count; a failing one prints everything.
$(TEST_RUNS): run/%: $(BUILD)/% $(BINARY) $(BUILD)/tests/pendulum
	@if FIELDBOOK_BUILD=$(call quote,$(abspath $(BUILD))) $< > $<.log 2>&1; \
	then echo "$$(grep -a PASSED $<.log | tr '\n' ' ')$*"; else cat $<.log; exit 1; fi

test: $(TEST_RUNS)
	@cat $(CHOSEN_TESTS:%.c=$(BUILD)/%.log) | awk '/^\[ +OK \]/ { n++ } END { print n + 0 " passed, 0 failed"; exit !n }'

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# The first three build with a release's flags, whatever those here; the last only repeats steps that others have checked.
UNSANITIZED := tests/projects/released_test.c tests/kit/cli/install_test.c tests/tools/toolchain_test.c \
  tests/studies/ten_hours_test.c
test-sanitized:
	@G_SLICE=always-malloc LSAN_OPTIONS=suppressions=$(call quote,$(CURDIR)/tests/support/leaks.txt):print_suppressions=0 \
	  $(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g1 $(SANITIZERS)' MODEL_CFLAGS='-O2 -DFB_ONE_WIDTH' \
	  LDFLAGS=tests/keep_loaded.c EXCEPT='$(UNSANITIZED)'

test-threads:
	@G_SLICE=always-malloc TSAN_OPTIONS='halt_on_error=1 ignore_noninstrumented_modules=1' \
	  $(MAKE) test ONLY=threads_test BUILD=$(BUILD)/threads CC=clang-22 CFLAGS='-O1 -g1 -fsanitize=thread -DFB_ONE_WIDTH' MODEL_CFLAGS=-O2

FB_BUILT += $(BUILD)/clang $(BUILD)/newest

# Every claim must hold whichever compiler builds the program, and whichever versions of its libraries draw.
test-clang:
	@$(MAKE) all BUILD=$(BUILD)/clang CC=clang-22
	@tools/redraw $(BUILD)/clang/$(PROGRAM)

# Only the tests of what draws or publishes: the others meet none of the programs and libraries that are replaced.
NEWEST_TESTS := tests/kit/plot tests/kit/scene tests/kit/gl tests/kit/view tests/kit/publish tests/kit/manuscript
test-newest: | check-packages
	@tools/newest $(MAKE) all test BUILD=$(BUILD)/newest CC=cc ONLY='$(or $(ONLY),$(NEWEST_TESTS))'
	@tools/newest tools/redraw $(BUILD)/newest/$(PROGRAM)

# libFuzzer starts from the seeds of tests/fuzz/targets.c, and keeps what it finds in $(BUILD)/fuzz/.
SECONDS ?= 30
fuzz: | check-packages
	@G_SLICE=always-malloc $(MAKE) $(FUZZ_TARGETS:%=fuzz-%) BUILD=$(BUILD)/fuzz CC=clang-22 \
	  CFLAGS='-O1 -g1 $(SANITIZERS) -fsanitize=fuzzer-no-link -DFB_ONE_WIDTH' MODEL_CFLAGS=

$(BUILD)/fuzzer: $(BUILD)/obj/tests/fuzz/fuzzer.o $(FUZZ_OBJECTS) $(FB_LIBRARY)
	$(Q)$(LINK_TEST) -fsanitize=fuzzer

fuzz-%: $(BUILD)/fuzzer
	@mkdir -p $(BUILD)/corpus/$*
	@cd $(BUILD) && FUZZ_TARGET=$* ./fuzzer -max_total_time=$(SECONDS) -timeout=10 -max_len=2000 corpus/$* > $*.log 2>&1 \
	  && echo "$*: $$(tail -n 1 $*.log)" || { tail -n 40 $*.log; exit 1; }

C_FILES := $(filter-out tests/released/%,$(call files,kit studies figures render models tests,*.[ch]))
TIDY_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%,$(filter %.c,$(filter-out $(TEMPLATE) kit/web/%,$(C_FILES))))

format:
	@clang-format-22 -i $(C_FILES)

lint-scripts: check-node
	@kit/setup/packages require lint
	$(if $(filter setup,$(MAKECMDGOALS)),@tools/lint/linters install > /dev/null)
	@tools/lint/run $(ONLY)

lint: tidy lint-scripts | check-packages
	@clang-format-22 --dry-run --Werror $(C_FILES)
	@tools/check-layers
	@tests/tools/lint-test

# An object is rebuilt whenever a header of its source changes, so it stands for them.
tidy: $(foreach stamp,$(TIDY_STAMPS),$(if $(findstring $(or $(ONLY),/),$(stamp)),$(stamp)))
$(BUILD)/tidy/%: %.c $(BUILD)/obj/%.o .clang-tidy | check-packages
	@mkdir -p $(@D)
	@clang-tidy-22 --quiet $< -- $(FB_CPPFLAGS) $(FB_WARNINGS) $(FB_STANDARD) $(FB_EXACT) > $@.log 2>&1 || { grep -A2 'error:' $@.log; exit 1; }
	@touch $@

bench: $(BINARY) $(filter %/avx2,$(VARIANTS:%=$(BUILD)/variants/%)) | check-packages
	@kit/setup/packages require bench article
	@FIELDBOOK=$(BINARY) xvfb-run -a -s '-screen 0 1280x900x24' node tests/peers/run.mjs bench $(ONLY)

-include $(wildcard tests/*/tests.mk)
