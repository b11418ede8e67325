# The fuzzer and the test of mutations run the same targets, which targets.c lists.
FUZZ_TARGETS := $(shell sed -n 's/^ *{"\([a-z]*\)", feed_.*/\1/p' tests/fuzz/targets.c)
$(BUILD)/fuzzer $(BUILD)/tests/fuzz/mutation_test: \
  $(addprefix $(BUILD)/obj/tests/,claims/lab.o fuzz/claim_targets.o fuzz/latex_target.o fuzz/readers.o fuzz/store_targets.o)
