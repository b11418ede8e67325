# The tests of the claim language share a study and their assertions.
CLAIM_SUPPORT := $(BUILD)/obj/tests/claims/lab.o $(BUILD)/obj/tests/claims/sentences.o
$(CLAIM_SUPPORT): | check-packages
$(patsubst %.c,$(BUILD)/%,$(wildcard tests/claims/*_test.c)): $(CLAIM_SUPPORT)
