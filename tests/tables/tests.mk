$(patsubst %.c,$(BUILD)/%,$(wildcard tests/tables/*_test.c)): $(BUILD)/obj/tests/tables/reading.o
