# Builds each study for the page. kit/rules.mk includes this.
#
# `make web` leaves in $(BUILD)/web: live.js and live.css; and for each study either STUDY.js, with its WebAssembly
# inside, or STUDY.why, which says in a line why the study cannot run in a browser. That reason is printed every time.
# A failure of the toolchain, or in the kit's own code, fails the build. LIVE=no builds no study for the page.

WASM_CC ?= clang-22
WASM_SYSROOT ?= /usr
WASM := $(BUILD)/wasm

# The kit's portable sources: beside this file in a clone, and under lib/ once installed. make cannot list files whose
# path has a space, so such a folder is reached through a link.
FB_SOURCE := $(if $(wildcard $(FB_KIT)/sim/sim.c),$(FB_KIT),$(FB_KIT)/../../../lib/fieldbook/kit)
ifneq ($(word 2,$(FB_SOURCE)),)
FB_SOURCE := $(shell mkdir -p $(WASM) && ln -sfn "$$(cd $(FB_SOURCE)/.. && pwd)" $(WASM)/fieldbook && \
  echo $(WASM)/fieldbook/kit)
endif

# wasm32-wasip1 is the newer name of wasm32-wasi, and a sysroot may have either. clang warns at the older one.
WASM_TRIPLE := $(if $(wildcard $(WASM_SYSROOT)/lib/wasm32-wasip1),wasm32-wasip1,wasm32-wasi)
WASM_TARGET = $(WASM_CC) --target=$(WASM_TRIPLE) -Wno-deprecated --sysroot=$(WASM_SYSROOT)
WASM_FEATURES := -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext
WASM_CPPFLAGS = -D_WASI_EMULATED_SIGNAL -I$(FB_SOURCE)/web/include -I$(FB_SOURCE)/.. \
  $(filter-out -pthread,$(FB_CPPFLAGS)) $(filter -D% -U% -I%,$(CFLAGS))
WASM_COMPILE = $(WASM_TARGET) $(WASM_FEATURES) $(WASM_CPPFLAGS) $(FB_STANDARD) $(FB_EXACT) -w

# All that this needs of the kit.
FB_WEB_KIT := $(call files,$(addprefix $(FB_SOURCE)/,core sim scene web),*.*) $(FB_SOURCE)/web/link
WASM_KIT_SOURCES := $(filter-out %/web/study.c %/web/probe_main.c,$(filter %.c,$(FB_WEB_KIT)))
WASM_KIT_HEADERS := $(filter %.h %.glsl,$(FB_WEB_KIT))
WASM_KIT_SHADERS := $(filter %.glsl,$(FB_WEB_KIT))
WASM_SOURCES := $(filter-out figures/%,$(SOURCES))
WASM_KIT_OBJECTS := $(WASM_KIT_SOURCES:$(FB_SOURCE)/%.c=$(WASM)/kit/%.o) $(WASM)/shaders.o
WASM_OBJECTS := $(WASM_SOURCES:%.c=$(WASM)/%.o)
WASM_LOGS := $(WASM_OBJECTS:.o=.log)

# In this order, they make live.js and live.css.
LIVE_SCRIPTS := $(patsubst %,$(FB_SOURCE)/web/script/%.js,memory matrix surface pattern painter cairo text webgl \
  machine run elements range stage hands timeline settings plots hashes panel figure page)
LIVE_STYLES := $(patsubst %,$(FB_SOURCE)/web/style/%.css,figure controls panel media)

WEB_IS_DISABLED := $(if $(filter-out environment undefined,$(origin LIVE)),$(if $(call switch,LIVE,yes),,yes))

# For these goals the program prints the reasons. watch runs a make of its own, which inherits the variable.
article watch: export FB_PROGRAM_PRINTS_REASONS := yes

# publish.mk's stamp tells the program that the studies are up to date, so a build that fails must not leave one.
$(BUILD)/web/.current: | $(STUDIES:%=$(WASM)/%.linked)

.PHONY: web
web: $(BUILD)/web/live.js $(BUILD)/web/live.css $(STUDIES:%=$(WASM)/%.linked)
	@rm -f $(filter-out $(foreach name,live $(STUDIES),$(BUILD)/web/$(name).%), \
	  $(wildcard $(BUILD)/web/*.js $(BUILD)/web/*.why))
	@for study in $(if $(FB_PROGRAM_PRINTS_REASONS),,$(STUDIES)); do \
	  [ -e $(BUILD)/web/$$study.why ] && read -r reason < $(BUILD)/web/$$study.why || continue; \
	  [ "$$reason" = 'it has no scene' ] || \
	    printf '%s\n' "$(PROGRAM): note: $$study is not live on its page: $$reason" >&2; \
	done

$(BUILD)/web/live.js: $(LIVE_SCRIPTS)
	@mkdir -p $(@D)
	@{ echo '(() => {'; echo '"use strict";'; cat $^; echo '})();'; } > $(TO_TARGET)

$(BUILD)/web/live.css: $(LIVE_STYLES)
	@mkdir -p $(@D)
	@cat $^ > $(TO_TARGET)

# The command that compiles, recorded once it has been seen to work.
$(WASM)/compiler: FORCE
	@mkdir -p $(@D)
	@command=$(call quote,$(WASM_COMPILE)); [ "$$(cat $@ 2>/dev/null)" = "$$command" ] || { \
	  sh $(FB_SOURCE)/web/check-toolchain $@.wasm $(WASM_TARGET) $(FB_STANDARD) && printf '%s\n' "$$command" > $(TO_TARGET); }

$(WASM)/models/%.log: WASM_CFLAGS = -O3 -Xclang -fdump-record-layouts
$(WASM)/render/%.log: WASM_CFLAGS = -O2
$(WASM)/studies/%.log: WASM_CFLAGS = -O2 -flto

# A project's source may be native only, which matters just to a study that needs it. So the target is the compiler's
# log, and there is no object if clang rejects the source (status 1). `link` reads the layouts of a model's structs.
# The native object is rebuilt whenever a header of its source changes, so it stands for them.
$(WASM_LOGS): $(WASM)/%.log: %.c $(BUILD)/obj/%.o $(FB_SOURCE)/web/include/glibconfig.h $(WASM)/compiler
	@mkdir -p $(@D) && rm -f $(@:.log=.o)
	$(Q)$(WASM_COMPILE) $(SOURCE_STANDARD) $(WASM_CFLAGS) -c $< -o $(@:.log=.o) > $(@:.log=.layouts) 2> $@.$$$$; \
	  if [ $$? -le 1 ]; then mv $@.$$$$ $@; else cat $@.$$$$ >&2; rm $@.$$$$; exit 1; fi

$(WASM)/kit/%.o: $(FB_SOURCE)/%.c $(WASM_KIT_HEADERS) $(WASM)/compiler
	@mkdir -p $(@D)
	$(Q)$(WASM_COMPILE) -Os -c $< -o $@

$(WASM)/%.entry.o: $(FB_SOURCE)/web/study.c $(WASM_KIT_HEADERS) $(WASM)/compiler
	$(Q)$(WASM_COMPILE) -O2 -flto -DFB_STUDY=$*_study -c $< -o $@

$(WASM)/shaders.c: $(BUILD)/contents $(SHADERS) $(WASM_KIT_SHADERS)
	@mkdir -p $(@D)
	@{ $(call embed,fb_page_shaders,$(SHADERS) $(WASM_KIT_SHADERS)); } | sed 's,{"$(FB_SOURCE)/,{"kit/,' > $(TO_TARGET)

$(WASM)/shaders.o: $(WASM)/shaders.c $(WASM)/compiler
	$(Q)$(WASM_COMPILE) --embed-dir=. -c $< -o $@

# The functions that the script supplies are the methods of its tables.
$(WASM)/imports: $(LIVE_SCRIPTS)
	@mkdir -p $(@D)
	@sed -nE 's/^ +((cairo_|script_|gl[A-Z])[A-Za-z0-9_]*)(:|\(.*\{$$).*/\1/p' $^ | { $(update); }

# The kit is linked by itself first, so that a symbol that it lacks is not blamed on every study.
$(WASM)/kit.checked: $(WASM_KIT_OBJECTS) $(WASM)/imports
	@{ cat $(WASM)/imports; echo fb_page_study; } > $@.imports
	$(Q)$(WASM_TARGET) -mexec-model=reactor $(WASM_KIT_OBJECTS) -Wl,--allow-undefined-file=$@.imports -o $@

PROBE_OBJECTS := $(WASM)/native/probe_main.o $(WASM)/native/probe.o
$(PROBE_OBJECTS): $(WASM)/native/%.o: $(FB_SOURCE)/web/%.c $(WASM_KIT_HEADERS) $(BUILD)/flags
	@mkdir -p $(@D)
	$(Q)$(COMPILE) -I$(FB_SOURCE)/.. -c $< -o $(TO_TARGET)

# The program stands for all that it was linked from, including the archives in LDLIBS.
$(WASM)/probe: $(PROBE_OBJECTS) $(BINARY)
	$(Q)$(LINK) $(PROBE_OBJECTS) $(OBJECTS) $(FB_LIBRARY) $(LDLIBS) $(FB_LIBS) -o $(TO_TARGET)

ifeq ($(WEB_IS_DISABLED),)
# `link` records which of the project's objects went in, so that editing one study links no other.
$(STUDIES:%=$(WASM)/%.linked): $(WASM)/%.linked: $(WASM)/%.entry.o $(WASM)/kit.checked $(FB_SOURCE)/web/link \
    | $(WASM_LOGS) $(WASM)/probe
	$(Q)LINKER=$(call quote,$(WASM_TARGET)) KIT_OBJECTS='$(WASM_KIT_OBJECTS)' OBJECTS='$(WASM_OBJECTS)' \
	  NATIVE_DIRECTORY=$(BUILD)/obj sh $(FB_SOURCE)/web/link $* $(WASM) $(BUILD)/web
	@touch $@

# A study whose result has been deleted is linked again too.
WEB_UNBUILT := $(foreach study,$(STUDIES),$(if $(wildcard $(BUILD)/web/$(study).js $(BUILD)/web/$(study).why),,$(study)))
$(WEB_UNBUILT:%=$(WASM)/%.linked): FORCE

-include $(wildcard $(STUDIES:%=$(WASM)/%.d))
else
# The target is removed, so that the next build links the study again.
$(STUDIES:%=$(WASM)/%.linked): $(WASM)/%.linked: FORCE | $(BUILD)/web/live.js
	@rm -f $@ $(filter-out %/live.js,$(BUILD)/web/$*.js) && echo 'LIVE=no was given' > $(BUILD)/web/$*.why
endif
