# The tests of variants link the planted study, which audit.sh builds as a user's project.
PLANTED_STUDY := $(BUILD)/obj/tests/audit/planted/studies/planted.o
$(PLANTED_STUDY): | check-packages
$(BUILD)/tests/audit/variation_test $(BUILD)/tests/audit/exploration_test: $(PLANTED_STUDY)
