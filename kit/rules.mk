# Builds a fieldbook program from studies/, models/, figures/ and render/. Studies are found by name:
# studies/NAME.c or studies/NAME/ defines `const fb_study NAME_study`.
#
# Set PROGRAM before including this file. FB_INCLUDE and FB_LIBRARY say where the kit is.

MAKEFLAGS += --no-print-directory $(if $(filter clean,$(MAKECMDGOALS))$(filter-out 0,$(MAKELEVEL)),,-j$(shell nproc))
FB_KIT := $(if $(FB_INCLUDE),$(FB_INCLUDE)/kit,kit)
include $(FB_KIT)/setup/setup.mk
BUILD ?= build
BINARY := $(BUILD)/$(PROGRAM)
CFLAGS ?= -O2 -g1
# gcc needs to be told to interleave a kernel's long chains of arithmetic, and not to clear its short arrays
# with string instructions, which cost the grass step a quarter of its time under AVX2.
CC_VERSION := $(wordlist 1,8,$(shell $(CC) --version 2>/dev/null))
IS_CLANG := $(findstring clang,$(CC_VERSION))
MODEL_CFLAGS ?= -O3 $(if $(IS_CLANG),,-fno-loop-unroll-and-jam -fno-tree-loop-distribute-patterns -fschedule-insns -fsched-pressure)
FB_PACKAGES := glib-2.0 gio-2.0 pangocairo cairo-xlib libpng zlib gsl glfw3 epoxy x11 md4c md4c-html jansson libxxhash yaml-0.1

FB_STANDARD := -std=gnu23
# The same bits everywhere: no fused multiply-add and no fast-math. The other two flags only let loops vectorise.
FB_EXACT := -ffp-contract=off -fno-math-errno -fno-trapping-math
FB_WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition \
  -Wcast-qual -Wwrite-strings -Wvla -Wundef -Wno-missing-field-initializers $(if $(WERROR),-Werror)
FB_PACKAGE_FLAGS := $(patsubst -I%,-isystem%,$(shell pkg-config --cflags $(FB_PACKAGES) 2>/dev/null))
FB_CPPFLAGS = -D_GNU_SOURCE -I. $(if $(FB_INCLUDE),-I$(FB_INCLUDE)) $(FB_PACKAGE_FLAGS) $(CPPFLAGS)
FB_PACKAGE_LIBS := $(shell pkg-config --libs $(FB_PACKAGES) 2>/dev/null)
FB_LIBS = -Wl,--as-needed $(EXTRA_LIBS) $(FB_PACKAGE_LIBS) -lcsv -ludunits2 -lm -pthread
# A section for each function and variable lets the store see which code makes a result; see kit/backend/objects.h.
FB_SECTIONS := -ffunction-sections -fdata-sections
COMPILE = $(CC) $(FB_CPPFLAGS) $(FB_WARNINGS) $(CFLAGS) $(FB_STANDARD) $(FB_EXACT) $(filter -fmath-errno,$(CFLAGS)) \
  $(FB_SECTIONS)
# The project's own -std holds for each file that does not include the kit, whose headers are C23.
OWN_STANDARD = $(lastword $(filter -std=% -ansi,$(CPPFLAGS) $(CFLAGS)))
SOURCE_STANDARD = $(if $(OWN_STANDARD),$$($(COMPILE) -w -MM $< | grep -q kit/core/ || echo $(OWN_STANDARD)))
# The usual linker takes half the time from saving a model to seeing its figures. LDFLAGS may choose another.
QUICK_LINKER = $(shell $(CC) -fuse-ld=gold -Wl,--version >/dev/null 2>&1 && echo -fuse-ld=gold)
LINK = $(CC) $(QUICK_LINKER) $(CFLAGS) $(LDFLAGS)

# Editors' lock files start with a dot, and are no part of the project.
files = $(sort $(if $(wildcard $(1)),$(shell find $(wildcard $(1)) -name '$(2)' ! -name '.*')))
STUDIES := $(sort $(basename $(notdir $(wildcard studies/*.c) $(patsubst %/,%,$(wildcard studies/*/)))))
SOURCES := $(call files,studies figures render models,*.c)
SHADERS := $(call files,render models,*.glsl)

Q := $(if $(V),,@)
quote = '$(subst ','\'',$(1))'
# Everything is made under another name first, so that a second make never sees half a file.
TO_TARGET = $@.$$$$ && mv $@.$$$$ $@
# $(call compile_object,COMMAND). An object is dated from the start of its compiling, so that a save meanwhile is newer.
# A project's objects follow the system's headers too, where a header-only library may be upgraded.
compile_object = : > $@.$$$$.time && trap 'rm -f $@.$$$$.time' EXIT && \
  $(1) $(if $(FB_INCLUDE),-MD,-MMD) -MP -MT $@ -MF $(@:.o=.d).$$$$ -c $< -o $@.$$$$ && \
  touch -r $@.$$$$.time $@.$$$$ && mv $@.$$$$ $@ && mv $(@:.o=.d).$$$$ $(@:.o=.d)
# Writes standard input to the target only if it differs, so that nothing is rebuilt for no reason.
update = cat > $@.$$$$ && { cmp -s $@.$$$$ $@ && rm $@.$$$$ || mv $@.$$$$ $@; }

# $(call embed,NAME,FILES) prints C that defines the fb_asset table NAME, of those files that exist.
embed = for f in $(2); do [ ! -f "$$f" ] || echo "$$f"; done | awk -v name=$(1) -f $(FB_KIT)/setup/embed.awk

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all figures verify audit view clean FORCE
all: $(BINARY)

include $(FB_KIT)/setup/extra_sources.mk

# EXTRA_OBJECTS are object files that the project makes by rules of its own.
COMPILED_OBJECTS := $(SOURCES:%.c=$(BUILD)/obj/%.o) $(EXTRA_COMPILED)
OWN_OBJECTS := $(COMPILED_OBJECTS) $(EXTRA_OBJECTS)
OBJECTS := $(OWN_OBJECTS) $(BUILD)/obj/project.o
OWN_RULES := $(COMPILED_OBJECTS:.o=.d)

# Whatever has changed since the last link is made again, however old its modification time.
FB_SOURCE_ROOTS ?= .
INPUT_LIST := $(BUILD)/obj/inputs
INPUT_SETTINGS = $(call quote,$(strip $(EXTRA_OBJECTS) $(EXTRA_SOURCES)))
CHANGED_INPUTS := $(shell sh $(FB_KIT)/setup/build-inputs changed $(INPUT_LIST) $(INPUT_SETTINGS) $(SOURCES) $(SHADERS))
ALL_CHANGED := $(filter everything,$(CHANGED_INPUTS))
.PHONY: $(filter-out %.o %.a %.so,$(if $(ALL_CHANGED),$(shell sed '1d; /^alternative /d; s/^[^ ]* //; /^\/\| /d' $(INPUT_LIST))) $(CHANGED_INPUTS))
$(BUILD)/generated/project.c: $(if $(CHANGED_INPUTS),FORCE)
$(COMPILED_OBJECTS): $(if $(ALL_CHANGED),FORCE)

# These print paths, one a line: all that the linker read, and all that may have been compiled.
LINK_RULE := $(BUILD)/obj/link.d
LINKED_FILES = sed -nE '/ltrans/d; s/\\ / /g; s/^(.+\.(a|o|so)):$$/\1/p' $(LINK_RULE).$$$$
SOURCE_FILES = sed -nE 's/\\ / /g; s/^(.*):$$/\1/p' $(OWN_RULES) /dev/null; printf '%s\n' $(EXTRA_SOURCES); \
  find $(FB_SOURCE_ROOTS) \( -path ./$(BUILD) -o -name '.?*' -o -name node_modules \) -prune -o -regextype egrep \
    -iregex '.*\.(c|cc|cpp|cxx|cu|h|hh|hpp|hxx|inc|glsl|f|for|f[0-9][0-9]|rs|zig|s)' -print
SEARCH_DIRECTORIES = $(patsubst -I%,%,$(filter -I%,$(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) $(FFLAGS))) \
  $(patsubst -L%,%,$(filter -L%,$(LDFLAGS) $(LDLIBS)))
NOT_FOREIGN = /(S?crt[1in]|crtbeginS?|crtendS?|.*_preinit)\.o$$|/lib(gcc|gcc_eh|c_nonshared|pthread|clang_rt.*)\.a$$|\.so$$

# The linker says what it read, so that a library in LDLIBS is linked again when it changes, and enters the store's keys.
$(BINARY): $(OBJECTS) $(BUILD)/obj/main.o $(FB_LIBRARY)
	$(Q)$(LINK) $(OBJECTS) $(BUILD)/obj/main.o $(FB_LIBRARY) $(LDLIBS) $(FB_LIBS) \
	  -Wl,--dependency-file=$(LINK_RULE).$$$$ -o $@.$$$$ && \
	  $(LINKED_FILES) | grep -vE '$(NOT_FOREIGN)|^$(BUILD)/obj/|libfieldbook\.a$$' | \
	    grep -vxF -e '' $(addprefix -e ,$(filter %.o,$(EXTRA_OBJECTS))) | \
	    sh $(FB_KIT)/setup/link-record $@.$$$$ $(call quote,$(strip $(LDFLAGS) $(LDLIBS))) && \
	  { $(LINKED_FILES) | grep -v '^$(BUILD)/obj/'; $(SOURCE_FILES); } | \
	    sh $(FB_KIT)/setup/build-inputs record $(INPUT_LIST) $(INPUT_SETTINGS) $(SEARCH_DIRECTORIES) && \
	  sed -i -nE '\,^$(BUILD)/obj/|ltrans,d; s,^([^ ]+\.[ao]):$$,$@: \1\n\1:,p' $(LINK_RULE).$$$$ && \
	  mv $(LINK_RULE).$$$$ $(LINK_RULE) && mv $@.$$$$ $@

$(BUILD)/obj/models/%.o: EXTRA_CFLAGS = $(MODEL_CFLAGS)
$(BUILD)/obj/render/%.o: EXTRA_CFLAGS = $(MODEL_CFLAGS)
$(BUILD)/obj/kit/stats/%.o: EXTRA_CFLAGS = $(MODEL_CFLAGS)
$(BUILD)/obj/%.o: %.c $(BUILD)/flags | $(FB_READY)
	@mkdir -p $(@D)
	$(if $(Q),@echo '  compile $<')
	$(Q)$(call compile_object,$(COMPILE) $(SOURCE_STANDARD) $(EXTRA_CFLAGS))

# These are generated again whenever what they embed changes. A list of it would ask for objects whose sources are gone.
$(BUILD)/obj/%.o: $(BUILD)/generated/%.c $(BUILD)/flags | $(FB_READY)
	@mkdir -p $(@D) && rm -f $(@:.o=.d)
	$(Q)$(COMPILE) --embed-dir=. -c $< -o $(TO_TARGET)

$(BUILD)/flags: FORCE | $(FB_READY)
	@mkdir -p $(@D)
	@echo $(call quote,$(CC_VERSION) $(COMPILE) $(MODEL_CFLAGS) $(LDFLAGS) $(LDLIBS) $(COMPILE_CXX) \
	  $(COMPILE_FORTRAN) $(EXTRA_VERSIONS) $(CPATH) $(C_INCLUDE_PATH) $(CPLUS_INCLUDE_PATH) $(LIBRARY_PATH)) | \
	  { $(update); }

$(BUILD)/contents: FORCE
	@mkdir -p $(@D)
	@echo $(SOURCES) $(SHADERS) $(KIT_SOURCES) $(KIT_ASSETS) | { $(update); }

# The program carries its own objects and their sources, so that it knows what it was built from.
OWN_INPUTS = $$(cat $(OWN_RULES) /dev/null | tr ' ' '\n' | sed 's,^\./,,' | grep -vE '^(/|kit/|\.\./|\\|$$)|:$$' | sort -u)
$(BUILD)/generated/project.c: $(BUILD)/contents $(SHADERS) $(OWN_OBJECTS)
	@mkdir -p $(@D)
	@{ $(call embed,fb_project_assets,$(SHADERS)); \
	  $(call embed,fb_project_code,$(OWN_OBJECTS) $(OWN_RULES) $(OWN_INPUTS)); \
	  for s in $(STUDIES); do echo "extern const fb_study $${s}_study;"; done; \
	  echo 'static const fb_study *const studies[] = {$(STUDIES:%=&%_study,) NULL};'; \
	  echo 'static const char *const symbols[] = {$(STUDIES:%="%_study",) NULL};'; \
	  echo 'const fb_project fb_this_project = {studies, fb_project_assets, symbols, fb_project_code};'; } > $(TO_TARGET)

$(BUILD)/generated/main.c:
	@mkdir -p $(@D)
	@printf '%s\n' '#include "kit/cli/main.h"' \
	  'int main(int argc, char **argv) { return fb_main(argc, argv, &fb_this_project); }' > $(TO_TARGET)

# $(call switch,FIX,--fix) gives the option if the variable means yes. A word that is neither yes nor no is refused.
YES := 1 y Y yes Yes YES true True TRUE on On ON
NO := 0 n N no No NO false False FALSE off Off OFF
switch = $(if $(filter-out $(YES) $(NO),$($(1)))$(word 2,$($(1))),$(error $(1) takes yes or no, not '$($(1))'),$(if $(filter $(YES),$($(1))),$(2)))

CHOSEN_STUDY = $(if $(STUDY),$(call quote,$(STUDY)))
CHOSEN_CONTROL = $(if $(CONTROL),--control $(call quote,$(CONTROL)))
CHOSEN_WAY = $(if $(ON),--on $(call quote,$(ON))) $(call switch,FRESH,--fresh) $(call switch,STRICT,--strict) \
  $(call switch,EXPLAIN,--explain)

figures: $(BINARY)
	@$(BINARY) figures $(CHOSEN_STUDY) $(CHOSEN_CONTROL) $(CHOSEN_WAY) --verify

verify: $(BINARY)
	@$(BINARY) verify $(if $(STUDY),--study $(CHOSEN_STUDY)) $(CHOSEN_CONTROL) $(CHOSEN_WAY) $(call switch,FIX,--fix)

audit: $(BINARY)
	@$(BINARY) audit $(if $(STUDY),--study $(CHOSEN_STUDY)) $(if $(ON),--on $(call quote,$(ON))) \
	  $(call switch,FRESH,--fresh) $(call switch,PARAMETERS,--parameters)

view: $(BINARY)
	@$(BINARY) view $(or $(CHOSEN_STUDY),$(FIRST_STUDY),$(firstword $(STUDIES))) $(CHOSEN_CONTROL)

include $(FB_KIT)/web/web.mk $(FB_KIT)/publish/publish.mk

# Only what compiling made goes. The store may hold days of work, and people keep files of their own beside the site.
FB_BUILT += $(BINARY) $(addprefix $(BUILD)/,obj generated flags contents tried web)
clean:
	rm -rf $(FB_BUILT)

# make would spend half its time looking for ways to remake these, and to fetch each source from RCS or SCCS.
HEADER_RULES := $(call files,$(BUILD)/obj,*.d)
$(HEADER_RULES): ;
%:: %,v
%:: RCS/%,v
%:: RCS/%
%:: s.%
%:: SCCS/s.%

-include $(HEADER_RULES)
