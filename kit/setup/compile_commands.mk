# Writes the compilation database that clangd and other editors' tools look for in build/. setup.mk includes this.

COMPILE_COMMANDS := $(BUILD)/compile_commands.json
FB_BUILT += $(COMPILE_COMMANDS)

escape_json = $(subst ",\",$(subst \,\\,$(1)))

$(BUILD)/$(PROGRAM): | $(COMPILE_COMMANDS)

# The file holds absolute paths, so it is also rewritten when the project has moved.
ifeq ($(findstring "$(call escape_json,$(CURDIR))",$(file < $(COMPILE_COMMANDS))),)
$(COMPILE_COMMANDS): FORCE
endif

$(COMPILE_COMMANDS): $(BUILD)/flags $(BUILD)/contents
	@directory=$(call quote,$(call escape_json,$(CURDIR))); command=$(call quote,$(call escape_json,$(COMPILE))); \
	  { printf '['; separator=; \
	    for source in $(SOURCES) $(KIT_SOURCES); do \
	      printf '%s\n{"directory": "%s", "file": "%s", "command": "%s -c %s"}' \
	        "$$separator" "$$directory" $$source "$$command" $$source; separator=,; \
	    done; printf '\n]\n'; } > $(TO_TARGET)
